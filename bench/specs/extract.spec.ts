import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { copies, toCSV } from "./support";

for (const title of copies("Save a table of 10,000 rows")) {
  test(title, async ({ page }) => {
    await page.goto("/orders.html");
    await expect(page.locator("[role=status]")).toHaveText("60 orders");
    await page.locator("#count").selectOption("10000");
    await expect(page.locator("[role=status]")).toHaveText("10000 orders");
    const rows = await page
      .locator("table")
      .evaluate((table: HTMLTableElement) =>
        Array.from(table.rows, (row) => Array.from(row.cells, (cell) => cell.textContent ?? "")),
      );
    writeFileSync(test.info().outputPath("orders.csv"), toCSV(rows));
    expect([rows.length - 1, rows.at(-1)?.[0]]).toEqual([10000, "A-10000"]);
  });
}
