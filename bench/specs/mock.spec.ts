import { expect, test } from "@playwright/test";
import { copies } from "./support";

for (const title of copies("Show mocked tickets")) {
  test(title, async ({ page }) => {
    const jammed = { id: "7", subject: "Printer is jammed", state: "Open" };
    const tickets = [jammed, { id: "8", subject: "Lost badge", state: "Open" }];
    await page.route("**/api/tickets?*", (route) => route.fulfill({ json: tickets }));
    await page.goto("/tickets.html");
    await expect(page.getByRole("status")).toHaveText("2 tickets");
    await page.route("**/api/tickets/7", (route) => route.fulfill({ json: { ...jammed, state: "Closed" } }));
    await page.getByRole("link", { name: "Printer is jammed" }).click();
    await expect(page.getByTestId("state")).toHaveText("Closed");
    await page.route("**/api/tickets/7/comments", (route) => route.fulfill({ json: { text: "Held for review" } }));
    await page.getByLabel("Reply").fill("Try the other tray");
    await page.getByRole("button", { name: "Send" }).click();
    await expect(page.getByRole("listitem")).toHaveText("Held for review");
  });
}
