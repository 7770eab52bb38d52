package io.kubessa.e2e.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.report.Action;
import io.kubessa.report.DeleteReport;
import io.kubessa.report.FieldChange;
import io.kubessa.report.HtmlReport;
import io.kubessa.report.ObjectReport;
import io.kubessa.report.Reason;
import io.kubessa.report.Report;
import io.kubessa.support.Urn;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

@Execution(ExecutionMode.SAME_THREAD)
class ReportPageTest {
    @AutoClose("quit")
    private static ChromeDriver browser;

    @BeforeAll
    static void start() {
        browser = Browser.start();
    }

    /** The browser logs a script's error there, and whatever the page's policy has stopped. */
    @AfterEach
    void thePageLoadedNothingAndRaisedNoError() {
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
        assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    @Test
    void theFilterAndTheSearchFindOneObjectAmongTwoThousand() {
        open(
                List.of(),
                Stream.concat(
                                IntStream.range(0, 2000)
                                        .mapToObj(i -> updated("app-" + i, "size-" + i + "-old", "size-" + i + "-new")),
                                Stream.of(
                                        DeleteReport.deleted(urn("archive"), ref("archive")),
                                        ObjectReport.of(urn("idle"), ref("idle"), Action.UNCHANGED)))
                        .toList());
        assertThat(shown()).hasSize(2002).startsWith("ConfigMap shop/archive");

        WebElement deleted = find("button[data-key=deleted]");
        deleted.click();
        assertThat(find("main").getText())
                .isEqualToIgnoringWhitespace("Risks Deleted ConfigMap shop/archive The program no longer declares it.");
        deleted.click();

        search("SIZE-1234-new");
        assertThat(shown()).containsExactly("ConfigMap shop/app-1234");
        List<WebElement> sides = browser.findElements(By.cssSelector(".entry:not([hidden]) .changed > div"));
        assertThat(sides).extracting(WebElement::getText).containsExactly("\"size-1234-old\"", "\"size-1234-new\"");
        assertThat(sides.get(0).getRect().y).isEqualTo(sides.get(1).getRect().y);
        assertThat(sides.get(0).getRect().x).isLessThan(sides.get(1).getRect().x);

        search("idle");
        assertThat(find("#unchanged").getText()).contains("ConfigMap shop/idle");
        search("no such thing");
        assertThat(find("main").getText()).isEqualTo("Nothing matches.");
    }

    @Test
    void whatIsFoldedOpens() {
        String lines = IntStream.range(0, 30).mapToObj(i -> "line " + i + "\n").collect(Collectors.joining());
        open(
                List.of(),
                Stream.of("one", "two", "three")
                        .map(name -> updated(name, lines + "old", lines + "new"))
                        .toList());
        assertThat(find("main").getText())
                .contains("3 objects", "28 unchanged lines", "line 29")
                .doesNotContain("line 7", "shop/two");

        find("#fold").click();

        assertThat(find("main").getText()).contains("line 7", "shop/two");
    }

    @Test
    void namesValuesAndErrorsStayText() {
        String markup = "</pre></script>\"'><img src=x onerror=alert(1)>{{title}}&amp;";
        open(
                List.of(Report.Problem.failure(markup)),
                List.of(
                        updated(markup, markup + "\n1", markup + "\n2"),
                        ObjectReport.of(
                                urn("two"),
                                ref("two"),
                                Action.REFUSED,
                                Reason.of(Reason.Code.REFUSED, markup).about(List.of(markup)))));

        assertThat(browser.findElements(By.cssSelector("img, main script"))).isEmpty();
        assertThat(shown()).contains("ConfigMap shop/" + markup);
        assertThat(find("header + [role=alert]").getText()).contains("The preview failed", markup);
        assertThat(find(".same > div").getText()).isEqualTo(markup);
    }

    @ParameterizedTest
    @CsvSource({"light, 1280", "dark, 390"})
    void itFollowsTheColourSchemeAndFitsTheWindow(String scheme, int width) {
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        open(List.of(), List.of(updated("long".repeat(60), "a".repeat(500), "b".repeat(500))));

        assertThat(redOf("background-color") > redOf("color"))
                .as("Dark text on a light page")
                .isEqualTo(scheme.equals("light"));
        assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    private static int redOf(String property) {
        return Integer.parseInt(find("body").getCssValue(property).split("\\D+", -1)[1]);
    }

    private static void open(List<Report.Problem> problems, List<ObjectReport> objects) {
        var report = new Report(Report.Source.PREVIEW, "shop/prod", Instant.EPOCH, problems, objects, List.of());
        browser.get(Scratch.write(Scratch.folder("page").resolve("report.html"), HtmlReport.of(report))
                .toUri()
                .toString());
    }

    private static void search(String text) {
        WebElement input = find("input");
        input.clear();
        input.sendKeys(text);
    }

    /** The names of the entries that the browser lays out. */
    private static List<String> shown() {
        List<?> names = (List<?>)
                browser.executeScript(
                        "return [...document.querySelectorAll('.name')].filter(name => name.checkVisibility()).map(name => name.textContent)");
        return names.stream().map(String::valueOf).toList();
    }

    private static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private static ObjectReport updated(String name, String before, String after) {
        var change = new FieldChange(
                "data.value", Json.of(before), Json.of(after), FieldChange.Cause.PROGRAM, true, List.of());
        return new ObjectReport(ref(name), urn(name), Action.UPDATED, List.of(), List.of(change), List.of());
    }

    private static ObjectRef ref(String name) {
        return new ObjectRef("v1", "ConfigMap", "shop", name);
    }

    private static Urn urn(String name) {
        return new Urn("urn:pulumi:prod::shop::kubernetes:core/v1:ConfigMap::" + name);
    }
}
