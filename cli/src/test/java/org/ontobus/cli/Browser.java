package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Assumptions;
import org.ontobus.broker.Node;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless Chromium that can reach nothing but loopback. What it is asked to find, it waits for. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final ChromeDriverService service;
    private final RemoteWebDriver driver;

    /** Skips the calling test where there is no browser, but fails it in CI. */
    Browser() throws IOException {
        Optional<Path> chromium = onPath("chromium", "chromium-browser", "google-chrome");
        Optional<Path> chromedriver = onPath("chromedriver");
        boolean installed = chromium.isPresent() && chromedriver.isPresent();
        if ("true".equals(System.getenv("CI"))) {
            assertThat(installed)
                    .as("CI needs chromium and chromedriver on the PATH")
                    .isTrue();
        } else if (!installed) {
            System.err.println("The console's tests are skipped: chromium and chromedriver are not on the PATH.");
        }
        Assumptions.assumeTrue(installed, "chromium and chromedriver are not on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow().toFile())
                .addArguments(
                        "--headless",
                        "--window-size=1360,1200",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--force-prefers-reduced-motion",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // Chromium does not start as root with it.
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow().toFile())
                .build();
        service.start();
        try {
            driver = new RemoteWebDriver(service.getUrl(), options, false);
        } catch (RuntimeException e) {
            service.stop();
            throw e;
        }
    }

    void open(Node node, String page) {
        driver.get(node.httpUrl() + "/#/" + page);
    }

    /** Makes the window as narrow as a phone's for a while. Chromium's least width is more, so the page is magnified too. */
    void onAPhone(Runnable look) {
        Dimension usual = driver.manage().window().getSize();
        driver.manage().window().setSize(new Dimension(500, usual.height));
        run("document.documentElement.style.zoom = 1.3; return null");
        try {
            look.run();
        } finally {
            run("document.documentElement.style.zoom = ''; return null");
            driver.manage().window().setSize(usual);
        }
    }

    /** Within the console that is open. */
    void go(String page) {
        run("location.hash = arguments[0]; return null", "#/" + page);
    }

    /** Waits until the text of the elements that a CSS selector finds has all of these in it. */
    void sees(String selector, String... texts) {
        eventually(() -> assertThat(text(selector)).contains(texts));
    }

    String text(String selector) {
        return (String) run(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent).join('\\n')",
                selector);
    }

    /** Clicks the first such element that has this in its text. */
    void click(String selector, String text) {
        eventually(() -> find(selector, text).click());
    }

    /** Replaces what a field holds at once, as pasting does. */
    void paste(String selector, String text) {
        eventually(() -> run(
                "const [field, text] = arguments; field.focus(); field.value = text;"
                        + " field.dispatchEvent(new Event('input', {bubbles: true})); return null",
                find(selector, ""),
                text));
    }

    /** To whatever has the focus. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Presses Tab until the focus is on an element with this text or label. */
    void tabTo(String name) {
        for (int i = 0; !focused().equals(name); i++) {
            assertThat(i).as("presses of Tab on the way to " + name).isLessThan(60);
            press(Keys.TAB);
        }
    }

    String focused() {
        return (String) run("return document.activeElement.ariaLabel ?? document.activeElement.textContent");
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** What scripts have thrown, and what the content policy has stopped, since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                // The browser logs every refusal, and every connection that a stopped node does not take.
                .filter(
                        line -> !line.matches(
                                ".*Failed to load resource: (.* status of (401|403|422) .*|net::ERR_(CONNECTION|INCOMPLETE|EMPTY).*)"))
                .toList();
    }

    static void eventually(ThrowingRunnable check) {
        Awaitility.await()
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(40))
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(check);
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            service.stop();
        }
    }

    private WebElement find(String selector, String text) {
        Object found = run(
                "return [...document.querySelectorAll(arguments[0])].find(each => each.textContent.includes(arguments[1]))",
                selector,
                text);
        assertThat(found).as("%s with '%s'", selector, text).isNotNull();
        return (WebElement) found;
    }

    private static Optional<Path> onPath(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
