import { expect, test } from "@playwright/test";
import { copies, unique } from "./support";

for (const title of copies("Create a repository and an issue")) {
  test(title, async ({ page }) => {
    const repository = `repo-${unique()}`;
    await page.goto("/repo/create");
    await page.getByLabel("Username").fill("tester");
    await page.getByLabel("Password").fill("tester-pass-1");
    await page.getByRole("button", { name: "Sign In", exact: true }).click();
    await page.getByLabel("Repository Name").fill(repository);
    await page.getByRole("button", { name: "Create Repository" }).click();
    await expect(page.getByRole("link", { name: repository, exact: true })).toBeVisible();
    await page.getByRole("main").getByRole("link", { name: "Issues" }).click();
    await page.getByRole("link", { name: "New Issue" }).click();
    await page.getByPlaceholder("Title").fill("Add a README");
    await page.getByRole("button", { name: "Create Issue" }).click();
    await expect(page.getByRole("heading", { name: "Add a README" })).toBeVisible();
  });
}
