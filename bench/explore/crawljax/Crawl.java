import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.crawljax.browser.EmbeddedBrowser;
import com.crawljax.browser.WebDriverBackedEmbeddedBrowser;
import com.crawljax.clickabledetection.ClickableDetectorPlugin;
import com.crawljax.core.CrawljaxRunner;
import com.crawljax.core.configuration.BrowserConfiguration;
import com.crawljax.core.configuration.CrawlRules;
import com.crawljax.core.configuration.CrawljaxConfiguration;
import com.crawljax.core.plugin.OnNewStatePlugin;
import com.crawljax.oraclecomparator.OracleComparator;
import com.crawljax.oraclecomparator.comparators.PlainStructureComparator;
import com.crawljax.stateabstractions.hybrid.FragGenStateVertexFactory;
import com.google.common.collect.ImmutableSortedSet;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.support.ui.WebDriverWait;
import org.slf4j.LoggerFactory;

/** Runs Crawljax as its system properties say, and prints a line of JSON for each state that it finds. */
public class Crawl {
  // The default is 200. The apps are local, and answer sooner.
  static final long WAIT_MS = 50;
  static final String SETTING = System.getProperty("setting");
  static final URI START = URI.create(System.getProperty("url"));

  public static void main(String[] args) {
    ((Logger) LoggerFactory.getLogger("ROOT")).setLevel(Level.ERROR);
    var builder = CrawljaxConfiguration.builderFor(START);
    builder.setMaximumRunTime(Long.getLong("budgetMs"), TimeUnit.MILLISECONDS);
    builder.setUnlimitedStates().setUnlimitedCrawlDepth();
    builder.setBrowserConfig(new BrowserConfiguration(
        EmbeddedBrowser.BrowserType.CHROME_HEADLESS, Integer.getInteger("browsers"), Crawl::openBrowser));

    var rules = builder.crawlRules();
    rules.waitAfterEvent(WAIT_MS, TimeUnit.MILLISECONDS).waitAfterReloadUrl(WAIT_MS, TimeUnit.MILLISECONDS);
    rules.setFormFillMode(CrawlRules.FormFillMode.RANDOM).crawlHiddenAnchors(true).crawlFrames(false);
    rules.setCrawlPriorityMode(CrawlRules.CrawlPriorityMode.SHALLOW_FIRST);
    rules.dontClick("a").withAttribute("href", "/session/end");
    rules.dontClick("a").withAttribute("data-url", "/user/logout");
    if (SETTING.equals("listeners")) {
      builder.addPlugin(new ClickableDetectorPlugin());
      rules.clickElementsWithClickEventHandler();
    } else {
      rules.clickDefaultElements();
    }
    switch (SETTING) {
      case "structure", "listeners" ->
          rules.addOracleComparator(new OracleComparator("structure", new PlainStructureComparator()));
      case "fragments" -> builder.setStateVertexFactory(new FragGenStateVertexFactory(0, builder, false));
      default -> {}
    }

    // Starting and compiling Java is not counted.
    long began = System.currentTimeMillis();
    builder.addPlugin((OnNewStatePlugin) (context, state) -> {
      var browser = context.getBrowser();
      var found = Map.of(
          "ms", System.currentTimeMillis() - began,
          "url", browser.getCurrentUrl(),
          "text", String.valueOf(browser.executeJavaScript("return document.body?.innerText")));
      System.out.println("state " + new Json().toJson(found).replace("\n", ""));
    });
    new CrawljaxRunner(builder.build()).call();
    System.exit(0);
  }

  // Crawljax's own builder would download a driver.
  static EmbeddedBrowser openBrowser() {
    var options = new ChromeOptions().setBinary(System.getProperty("browser"));
    options.addArguments("--headless=new", "--window-size=1280,720", "--disable-gpu", "--disable-background-networking",
        "--remote-allow-origins=*", System.getProperty("browserArg"));
    if (Boolean.getBoolean("root")) {
      options.addArguments("--no-sandbox");
    }
    var driver = new ChromeDriver(options);
    String signIn = System.getProperty("signIn");
    if (!signIn.isEmpty()) {
      driver.get(START.resolve(signIn).toString());
      driver.findElement(By.name("user_name")).sendKeys(System.getProperty("login"));
      driver.findElement(By.name("password")).sendKeys(System.getProperty("password"), Keys.ENTER);
      new WebDriverWait(driver, Duration.ofSeconds(30), Duration.ofMillis(20)).until(d -> !d.getCurrentUrl().contains(signIn));
    }
    var browser = WebDriverBackedEmbeddedBrowser.withDriver(driver, ImmutableSortedSet.of(), WAIT_MS, WAIT_MS);
    browser.setUSE_CDP(List.of("listeners", "fragments").contains(SETTING));
    return browser;
  }
}
