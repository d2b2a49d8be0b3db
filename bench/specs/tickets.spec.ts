import { expect, test } from "@playwright/test";
import { copies } from "./support";

for (const title of copies("Answer a ticket")) {
  test(title, async ({ page }) => {
    await page.goto("/sign-in.html");
    await page.getByLabel("Email").fill("support@example.test");
    await page.getByLabel("Password").fill("not-a-secret");
    await page.getByRole("button", { name: "Sign in" }).click();
    await expect(page.getByRole("heading", { name: "Tickets" })).toBeVisible();
    await expect(page.getByRole("status")).toHaveText("6 tickets");
    await page.getByLabel("State").selectOption("Open");
    await expect(page.getByRole("status")).toHaveText("4 tickets");
    await page.getByRole("link", { name: "Export is empty" }).click();
    await expect(page.getByRole("heading", { name: "Export is empty" })).toBeVisible();
    await expect(page.getByTestId("state")).toHaveText("Open");
    await page.getByLabel("Reply").fill("Fixed in the next release");
    await page.getByRole("button", { name: "Send" }).click();
    await expect(page.getByRole("listitem")).toHaveText("Fixed in the next release");
    await expect(page.getByLabel("Reply")).toHaveValue("");
    await page.getByRole("link", { name: "All tickets" }).click();
    await expect(page).toHaveURL("/tickets.html");
    await page.getByRole("link", { name: "Invoice is missing" }).click();
    await expect(page.getByTestId("state")).toHaveText("Closed");
  });
}
