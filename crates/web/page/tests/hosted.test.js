// The files of `repop page --site`, on a host of static files.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { PHONE, shows, tap, visit } from "./driver.js";
import { STEPS, folder, replayIn, repop } from "./program.js";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
};

test("a hosted page gives links, can be installed, and opens a code with its host gone", async (t) => {
  repop("page --site club");
  const server = createServer(({ url = "" }, response) => {
    const path = join(folder, url.endsWith("/") ? `${url}index.html` : url);
    response.writeHead(200, { "content-type": TYPES[extname(path)], "cache-control": "no-store" });
    response.end(readFileSync(path));
  });
  t.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const address = `http://127.0.0.1:${port}/club/`;

  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await visit(t, address, { ...PHONE, permissions });
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );

  server.close();
  server.closeAllConnections();
  await page.goto("about:blank");
  await page.goto(`${address}#${repop("share -", STEPS).trim()}`);
  await shows(page, "#title", "Steps");
  await tap(page, "#share");
  await tap(page, "#name");
  await page.keyboard.type("Ada");
  await tap(page, "#game-offer >> text=Copy link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual([link.split("#")[0], replayIn(link).players], [address, ["Ada"]]);
});
