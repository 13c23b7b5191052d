// Chromium, Firefox and WebKit behind one small interface. Playwright can only drive a Firefox and
// a WebKit of its own making, so Puppeteer drives the one, and Selenium the other.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { chromiumOptions } from "./serve.js";

const WINDOW = { width: 1366, height: 768 };

/** Playwright's pages and Puppeteer's have these methods in common. */
function pageTab(page, browser) {
  let frame = page.mainFrame();
  return {
    goto: (address) => page.goto(address),
    reload: () => page.reload(),
    /** From here on, `evaluate` runs in the page's first frame. */
    async enterFrame() {
      frame = await (await page.$("iframe")).contentFrame();
    },
    evaluate: (script, argument) => frame.evaluate(script, argument),
    clickAt: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    press: (key) => page.keyboard.press(key),
    close: () => browser.close(),
  };
}

async function openChromium() {
  const browser = await chromium.launch(chromiumOptions);
  return pageTab(await browser.newPage({ viewport: WINDOW }), browser);
}

async function openFirefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    defaultViewport: WINDOW,
    extraPrefsFirefox: {
      "dom.webgpu.enabled": true,
      "gfx.webgpu.ignore-blocklist": true,
      // Under automation a page on disk may read other files, which a reader's Firefox forbids.
      "security.fileuri.strict_origin_policy": true,
    },
  });
  return pageTab(await browser.newPage(), browser);
}

/** Starts an X server on a free display, whose number it prints when it is ready. */
async function virtualScreen() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1600x1200x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(server.stdout, "data");
  return { environment: { DISPLAY: `:${parseInt(number)}`, GDK_BACKEND: "x11" }, close: () => server.kill() };
}

const WEBDRIVER_KEYS = { ArrowDown: Key.ARROW_DOWN, Enter: Key.RETURN };

async function openWebKit() {
  const isSafari = process.platform === "darwin";
  const screen = isSafari ? null : await virtualScreen();
  const service = new DriverService.Builder(process.env.WEBKIT_DRIVER ?? "WebKitWebDriver")
    .setLoopback(true)
    .setEnvironment({ ...process.env, ...screen?.environment })
    .build();
  const executor = new Executor(service.start().then((address) => new HttpClient(address)));
  // This runs when the session ends, and also when it fails to start.
  const cleanUp = async () => {
    await service.kill();
    screen?.close();
  };
  const driver = WebDriver.createSession(executor, { browserName: isSafari ? "safari" : "MiniBrowser" }, cleanUp);
  await driver.manage().window().setRect({ width: WINDOW.width, height: WINDOW.height + 100 });
  return {
    goto: (address) => driver.get(address),
    reload: () => driver.navigate().refresh(),
    enterFrame: () => driver.switchTo().frame(0),
    evaluate: (script, argument) => driver.executeScript(script, argument),
    clickAt: (x, y) => driver.actions().move({ x: Math.round(x), y: Math.round(y), duration: 0 }).click().perform(),
    type: (text) => driver.actions().sendKeys(text).perform(),
    press: (key) => driver.actions().sendKeys(WEBDRIVER_KEYS[key]).perform(),
    close: () => driver.quit(),
  };
}

/** For each of Playwright's projects, how to start its browser and get a tab. */
export const ENGINES = { chromium: openChromium, firefox: openFirefox, webkit: openWebKit };
