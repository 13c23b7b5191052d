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

/** Serves a folder as GitHub Pages would, and records which files were asked for. */
export async function serve(folder, { cors = true } = {}) {
  const requests = [];
  const files = sirv(folder, {
    maxAge: 600,
    gzip: true,
    setHeaders: (response) => cors && response.setHeader("Access-Control-Allow-Origin", "*"),
  });
  const server = await listen((request, response) => {
    requests.push(request.url);
    files(request, response);
  });
  return { ...server, requests };
}

/** With this flag Chromium offers its software WebGPU adapter. */
export const chromiumOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--enable-unsafe-webgpu"],
};
