// Raw wire protocols. Each `join(port, table, seat)` resolves to `attack(n)` once the seat has joined,
// and calls `table.saw()` for every frame that carries a move.
const WebSocket = require("ws");

function connect(table, url, onFrame) {
  return new Promise((resolve, reject) => {
    const ws = new WebSocket(url, { perMessageDeflate: false, skipUTF8Validation: true });
    table.sockets.push(ws);
    setTimeout(() => reject(new Error("join timed out")), 20_000).unref();
    ws.on("error", reject).on("close", () => reject(new Error("closed")));
    ws.on("message", (frame) => onFrame(frame, ws, resolve));
  });
}

exports.boardgame = (port, table, seat) => {
  const url = `ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`;
  const player = seat < 5 ? `${seat}` : null;
  return connect(table, url, (frame, ws, joined) => {
    const emit = (...args) => ws.send(`42/table,${JSON.stringify(args)}`);
    const head = frame.latin1Slice(0, Math.min(frame.length, 15));
    if (head === '42/table,["upda') table.saw();
    else if (head === "2") ws.send("3");
    else if (head[0] === "0") ws.send("40/table,");
    else if (head.startsWith("40")) emit("sync", table.id, player, null, 5);
    else if (head === '42/table,["sync') {
      table.syncBytes = frame.length;
      joined((n) =>
        emit(
          "update",
          { type: "MAKE_MOVE", payload: { type: "attack", args: [n % 6], playerID: player } },
          n,
          table.id,
          player,
        ),
      );
    }
  });
};

exports.colyseus = async (port, table) => {
  const [JOIN, DATA, STATE, PATCH] = [10, 13, 14, 15];
  const path = table.room ? `joinById/${table.room}` : "create/table";
  const reply = await fetch(`http://127.0.0.1:${port}/matchmake/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: "{}",
  });
  const { processId, roomId, sessionId } = await reply.json();
  table.room = roomId;
  const header = [DATA, 0xa6, ...Buffer.from("attack")];
  return connect(table, `ws://127.0.0.1:${port}/${processId}/${roomId}?sessionId=${sessionId}`, (frame, ws, joined) => {
    if (frame[0] === PATCH || frame[0] === DATA) table.saw();
    else if (frame[0] === JOIN) ws.send(Buffer.from([JOIN]));
    else if (frame[0] === STATE) joined((n) => ws.send(Buffer.from([...header, n % 6])));
  });
};
