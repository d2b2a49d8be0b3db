import { expect, test } from "@playwright/test";
import { copies } from "./support";

for (const title of copies("Order supplies")) {
  test(title, async ({ page }) => {
    await page.goto("/search.html");
    await expect(page.getByRole("heading", { name: "Order supplies" })).toBeVisible();
    await page.getByLabel("Search").fill("tea");
    await expect(page.getByRole("listitem")).toHaveCount(3);
    await page.getByRole("button", { name: "Green tea" }).click();
    await expect(page.getByRole("dialog", { name: "Green tea" })).toBeVisible();
    await page.getByLabel("Quantity").fill("2");
    await page.getByRole("button", { name: "Add to basket" }).click();
    await expect(page.getByTestId("basket")).toHaveText("2");
    await page.getByLabel("Company").fill("Example Ltd");
    await page.getByLabel("Email").fill("office@example.test");
    await page.getByLabel("Street").fill("1 Harbour Road");
    await page.getByLabel("City").fill("Lisbon");
    await page.getByLabel("Postcode").fill("1100-148");
    await page.getByLabel("Shipping").selectOption("Express");
    await page.getByLabel("I accept the terms").check();
    await expect(page.getByLabel("I accept the terms")).toBeChecked();
    await page.getByRole("button", { name: "Place order" }).click();
    await expect(page.getByRole("dialog", { name: "Confirm your order" })).toBeVisible();
    await expect(page.getByTestId("summary")).toHaveText("2 items to Lisbon by Express");
    await page.getByRole("button", { name: "Confirm" }).click();
    await expect(page.getByRole("status")).toHaveText("Order placed");
    await expect(page.getByTestId("basket")).toHaveText("0");
  });
}
