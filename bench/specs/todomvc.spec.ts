import { expect, test } from "@playwright/test";
import { copies } from "./support";

for (const title of copies("Manage a to-do list")) {
  test(title, async ({ page }) => {
    await page.goto("/examples/react/");
    const newTodo = page.getByPlaceholder("What needs to be done?");
    const todos = page.locator("#todo-list").getByRole("listitem");
    await newTodo.fill("Buy milk");
    await page.keyboard.press("Enter");
    await newTodo.fill("Water the plants");
    await page.keyboard.press("Enter");
    await newTodo.fill("Pay the rent");
    await page.keyboard.press("Enter");
    await expect(page.locator("#todo-count")).toHaveText("3 items left");
    await todos.filter({ hasText: "Buy milk" }).getByRole("checkbox").check();
    await expect(page.locator("#todo-count")).toHaveText("2 items left");
    await page.getByText("Pay the rent").dblclick();
    await todos.getByRole("textbox").fill("Pay the bills");
    await page.keyboard.press("Enter");
    await expect(page.getByText("Pay the bills")).toBeVisible();
    await page.getByRole("link", { name: "Completed" }).click();
    await expect(todos).toHaveCount(1);
    await page.getByRole("button", { name: "Clear completed" }).click();
    await page.getByRole("link", { name: "All" }).click();
    await expect(page.getByText("Water the plants")).toBeVisible();
  });
}
