import { expect, test } from "@playwright/test";
import { copies } from "./support";

for (const title of copies("Take pictures of a report")) {
  test(title, async ({ page }) => {
    await page.goto("/orders.html");
    await expect(page.getByRole("status")).toHaveText("60 orders");
    await page.screenshot({ path: test.info().outputPath("page.png") });
    await expect(page.getByRole("figure", { name: "Orders by tea" })).toBeVisible();
    await page.getByRole("figure", { name: "Orders by tea" }).screenshot({ path: test.info().outputPath("chart.png") });
    await expect(page.getByText("A-60")).toBeVisible();
    await page.screenshot({ fullPage: true, path: test.info().outputPath("full.png") });
  });
}
