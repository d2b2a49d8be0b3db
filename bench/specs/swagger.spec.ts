import { expect, test } from "@playwright/test";
import { copies } from "./support";

for (const title of copies("Try an API operation")) {
  test(title, async ({ page }) => {
    await page.goto("/local.html");
    await expect(page.getByRole("heading", { name: "Swagger Petstore" })).toBeVisible();
    await page.getByRole("button", { name: "Authorize", exact: true }).click();
    await page.getByLabel("Value:").fill("special-key");
    await page.getByRole("button", { name: "Apply credentials" }).click();
    await page.getByRole("button", { name: "Close" }).first().click();
    await page.getByRole("button", { name: "Find pet by ID" }).click();
    await page.getByRole("button", { name: "Try it out" }).click();
    await page.getByPlaceholder("petId").fill("7");
    await page.getByRole("button", { name: "Execute" }).click();
    await expect(page.locator(".curl-command")).toContainText("api_key: special-key");
    await expect(page.locator(".request-url")).toContainText("/v2/pet/7");
  });
}
