/** The images of a post that is being written. */

import { Problem } from "../api.js";
import { h } from "../dom.js";
import { picture, upload } from "../images.js";
import { drawIfChanged } from "../redraw.js";

/** As many as `post.write` takes. */
const MOST = 8;

export class Attachments {
  /** A button to remove each. */
  element = h("div.attached");
  /** On a phone it stands for them all, beside the text, so that they take none of the story's room. */
  pile = h("div.pile");
  #isUnfolded = false;

  /** @param {import("./draft.js").Draft} draft @param {() => void} removed */
  constructor(draft, removed) {
    this.draft = draft;
    this.removed = removed;
  }

  /** @param {File[]} files */
  async add(files) {
    const { draft } = this;
    for (const [place, file] of files.entries()) {
      if (draft.fields.images.length >= MOST) {
        const left = files.length - place;
        throw new Problem(
          "over_limit",
          `A post holds ${MOST} images, so ${left} ${left > 1 ? "were" : "was"} left out.`,
        );
      }
      const hash = await upload(draft.api, file);
      draft.change({ images: [...new Set([...draft.fields.images, hash])] });
      this.draw();
    }
  }

  draw() {
    const { images } = this.draft.fields;
    this.#isUnfolded &&= images.length > 1;
    drawIfChanged(this.pile, [images, this.#isUnfolded], () =>
      images.length > 1 ? this.#unfolder(images) : images.map((hash) => this.#thumbnail(hash, 0)),
    );
    drawIfChanged(this.element, images, () => images.map((hash, place) => this.#thumbnail(hash, place)));
  }

  #unfolder(images) {
    const onclick = () => {
      this.#isUnfolded = !this.#isUnfolded;
      this.draw();
    };
    const about = { "aria-label": `${images.length} attached images`, "aria-expanded": String(this.#isUnfolded) };
    const face = [this.#picture(images[0]), h("b", {}, images.length)];
    return h("button", { type: "button", "data-key": "pile", ...about, onclick }, face);
  }

  #picture(hash) {
    return picture(this.draft.api, hash, "");
  }

  #thumbnail(hash, place) {
    const onclick = () => {
      this.draft.change({ images: this.draft.fields.images.filter((each) => each !== hash) });
      this.removed();
    };
    const label = `Remove image ${place + 1}`;
    return h("button", { type: "button", "aria-label": label, title: label, onclick }, this.#picture(hash));
  }
}
