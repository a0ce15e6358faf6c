/** Names that the page's comments use everywhere. */

/** An object as the server sends or takes it. The API's documents give its fields. */
type Json = Record<string, any>;
type Context = import("./static/js/main.js").Context;
type Seat = import("./static/js/kept.js").Seat;
type Child = import("./static/js/dom.js").Child;
