import { expect, test } from "@playwright/test";
import { copies } from "./support";

for (const title of copies("Move cards and set a priority")) {
  test(title, async ({ page }) => {
    await page.goto("/board.html");
    await page.getByText("Fix the export").dragTo(page.getByRole("list", { name: "Doing" }));
    await expect(page.getByRole("list", { name: "Doing" })).toHaveText("Fix the export");
    await page.getByText("Write the notes").dragTo(page.getByRole("list", { name: "Done" }));
    await expect(page.getByRole("list", { name: "Done" })).toHaveText("Write the notes");
    await page.getByRole("slider").dragTo(page.getByText("High"));
    await expect(page.getByRole("status")).toHaveText("Priority: High");
    await page.getByRole("slider").dragTo(page.getByText("Medium"));
    await expect(page.getByRole("status")).toHaveText("Priority: Medium");
  });
}
