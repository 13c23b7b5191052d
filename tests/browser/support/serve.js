import { createServer } from "node:http";
import sirv from "sirv";

/** Serves a request handler on a free loopback port. */
export async function listen(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/**
 * Serves a folder as GitHub Pages would, and records which files were asked for.
 * `overrides` maps the end of a path to a handler that answers in place of the file.
 */
export async function serve(folder, { cors = true, overrides = {} } = {}) {
  const requests = [];
  const files = sirv(folder, { maxAge: 600, gzip: true });
  const server = await listen((request, response) => {
    requests.push(request.url);
    if (cors) response.setHeader("Access-Control-Allow-Origin", "*");
    const ending = Object.keys(overrides).find((ending) => request.url.endsWith(ending));
    const handler = ending ? overrides[ending] : files;
    handler(request, response);
  });
  return { ...server, requests };
}

/** With this flag Chromium offers its software WebGPU adapter. */
export const chromiumOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--enable-unsafe-webgpu"],
};
