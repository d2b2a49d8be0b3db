import { expect, test } from "@playwright/test";
import { copies } from "./support";

for (const title of copies("Open an account")) {
  test(title, async ({ page }) => {
    await page.goto("/form.html");
    await expect(page.getByRole("heading", { name: "Open an account" })).toBeVisible();
    await page.getByRole("button", { name: "Review" }).click();
    await expect(page.getByRole("alert")).toHaveText("3 fields need your attention");
    await page.getByLabel("Company").fill("Example Ltd");
    await page.getByLabel("Email").fill("office@example.test");
    await page.getByLabel("Phone").fill("555 0100");
    await page.getByLabel("Street").fill("1 Harbour Road");
    await page.getByLabel("City").fill("Lisbon");
    await page.getByLabel("Postcode").fill("1100-148");
    await page.getByLabel("Country").selectOption("Portugal");
    await page.getByLabel("Team").check();
    await page.getByRole("button", { name: "Add a seat" }).click();
    await page.getByRole("button", { name: "Add a seat" }).click();
    await expect(page.getByTestId("seats")).toHaveText("3");
    await page.getByLabel("Notes").fill("Invoice us quarterly");
    await page.getByLabel("Send me the newsletter").uncheck();
    await page.getByLabel("I accept the terms").check();
    await page.getByRole("button", { name: "Review" }).click();
    await expect(page.getByRole("heading", { name: "Check your details" })).toBeVisible();
    await page.getByRole("button", { name: "Back" }).click();
    await expect(page.getByLabel("City")).toHaveValue("Lisbon");
    await page.getByLabel("City").fill("Porto");
    await page.getByRole("button", { name: "Review" }).click();
    await expect(page.getByTestId("summary")).toHaveText("Example Ltd, Porto, Portugal: Team plan, 3 seats");
    await page.getByRole("button", { name: "Confirm" }).click();
    await expect(page.getByRole("status")).toHaveText("We sent a link to office@example.test");
  });
}
