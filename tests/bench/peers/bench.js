// One run of one scenario on a fresh server: node bench.js PEER SCENARIO OPTIONS FOLDER
const { Table, drive, freePort, killAll, openTables, quantile, sleep, start } = require("./load");

const [WARM, SECONDS] = [2, 4];

async function boot(peer, options, dir) {
  const port = await freePort();
  const config = JSON.stringify({ ...options, port, dir: options.store === "flatfile" ? dir : undefined });
  return { peer, port, processes: [await start(process.execPath, [`servers/${peer}.js`, config])] };
}

const scenarios = {
  // 50 tables at once, then one table alone on the warm server.
  async load(peer, options, dir) {
    const server = await boot(peer, options, dir);
    const tables = await openTables(server, 50);
    await drive(server, tables, WARM);
    const busy = await drive(server, tables, SECONDS);
    const alone = await drive(server, tables.slice(0, 1), 2, 2000);
    return { ...busy, alone_p50_ms: alone.p50_ms, alone_p99_ms: alone.p99_ms };
  },

  async fanout(peer, options, dir) {
    const server = await boot(peer, options, dir);
    const tables = await openTables(server, 1, { size: 1000 });
    await drive(server, tables, 1);
    const result = await drive(server, tables, SECONDS);
    return { deliveries_per_s: result.moves_per_s * 1000, ...result };
  },

  // A move's cost and a spectator's sync when the log already holds 0 and 10,000 moves.
  async growth(peer, options, dir) {
    const seed = [0, 10_000];
    const server = await boot(peer, { ...options, seed }, dir);
    await drive(server, await openTables(server, 10), WARM);
    const result = {};
    for (const moves of seed) {
      const syncs = [];
      for (let i = 0; i < 5; i++) {
        const late = Object.assign(new Table(), { id: `log${moves}` });
        const began = performance.now();
        await require("./clients")[peer](server.port, late, 5);
        syncs.push(performance.now() - began);
        result[`log${moves}_sync_kb`] = late.syncBytes / 1000;
        late.close();
      }
      const table = await Table.open(server, `log${moves}`, { moves });
      await sleep(300);
      const played = await drive(server, [table], 2, 200);
      result[`log${moves}_sync_ms`] = quantile(syncs, 0.5);
      result[`log${moves}_move_ms`] = 1000 / played.moves_per_s;
      result[`log${moves}_cpu_s_per_1000`] = played.cpu_s_per_1000;
      result.rss_mb = played.rss_mb;
      await sleep(300);
    }
    return result;
  },
};

(async () => {
  const [peer, scenario, options, dir] = process.argv.slice(2);
  console.log(JSON.stringify(await scenarios[scenario](peer, JSON.parse(options), dir)));
  await killAll();
  process.exit(0);
})();
