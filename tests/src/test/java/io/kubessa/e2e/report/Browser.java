package io.kubessa.e2e.report;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.process.ChildProcess;
import java.io.File;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium from the PATH. Nothing is downloaded for it, and it can look up no host. */
final class Browser {
    private Browser() {}

    /** Skips the test where there is none. */
    static ChromeDriver start() {
        Optional<String> browser = find("chromium", "chromium-browser", "google-chrome");
        Optional<String> driver = find("chromedriver");
        assumeTrue(
                browser.isPresent() && driver.isPresent(),
                "The report's page is not tested: chromium and chromedriver are not both on the PATH");
        var options = new ChromeOptions()
                .setBinary(browser.get())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--window-size=1280,900",
                        "--user-data-dir=" + Scratch.folder("browser"));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File(driver.get()))
                        .build(),
                options);
    }

    private static Optional<String> find(String... names) {
        return Stream.of(names)
                .flatMap(name -> ChildProcess.find(name, System.getenv()).stream())
                .findFirst();
    }
}
