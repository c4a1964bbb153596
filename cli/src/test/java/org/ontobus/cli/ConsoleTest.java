package org.ontobus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.broker.Node;
import org.ontobus.broker.access.Passwords;
import org.ontobus.broker.deploying.AddRules;
import org.ontobus.broker.status.Status;
import org.ontobus.cli.demo.DemoGrid;
import org.ontobus.cli.demo.DemoMesh;
import org.ontobus.cli.demo.FloodSequel;
import org.ontobus.cli.demo.FloodStory;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.logging.Logging;
import org.ontobus.correlation.aggregation.operating.Requests;
import org.ontobus.ontology.problems.RefusedException;
import org.openqa.selenium.Keys;

/** The console in Chromium, on the grid that the demo leaves running. The browser is at node a, and the mesh at b. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ConsoleTest {
    private static final String HOSTILE =
            "</pre></script><img src=x onerror=window.hit=1><b class=hostile>Tom's &amp; Jerry</b>";

    private static final String SIRENS = """
            @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
            @prefix owl: <http://www.w3.org/2002/07/owl#> .
            @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
            @prefix ob: <urn:ontobus:core#> .
            @prefix town: <urn:example:town#> .
            town:Siren rdfs:subClassOf ob:BaseEvent ; rdfs:comment "%s" .
            town:Noise rdfs:subClassOf ob:BaseEvent .
            town:street a owl:FunctionalProperty ; rdfs:domain town:Siren ; rdfs:range xsd:string .
            town:place a owl:FunctionalProperty ; rdfs:domain town:Noise ; rdfs:range xsd:string .
            [] a ob:Mapping ; ob:from town:Siren ; ob:to town:Noise ; town:place "street" .
            """.formatted(HOSTILE);

    @TempDir
    static Path data;

    private static Browser browser;
    private static DemoGrid grid;
    private static DemoMesh mesh;
    private static FloodSequel sequel;
    private static Node node;

    @BeforeAll
    static void start() throws IOException {
        Logging.errorsOnly();
        browser = new Browser();
        grid = new DemoGrid(data, 2);
        grid.names().forEach(grid::start);
        grid.settle();
        node = grid.node("a");
        mesh = grid.startMesh("b");
        node.rules().add(AddRules.of(List.of(FloodStory.rule())));
        sequel = new FloodSequel(node, grid.node("b"), mesh);
        browser.open(node, "");
    }

    @AfterAll
    static void stop() throws Exception {
        try (AutoCloseable first = browser;
                AutoCloseable second = grid) {
            if (sequel != null) {
                sequel.close();
            }
        }
    }

    @AfterEach
    void nothingBecameMarkupAndNoScriptFailed() {
        assertThat(browser.text("b.hostile")).isEmpty();
        assertThat(browser.run("return window.hit")).isNull();
        assertThat(browser.complaints()).isEmpty();
    }

    @ParameterizedTest
    @Order(1)
    @CsvSource({
        "overview, 2 rejected messages wait, night-shift",
        "types, crossing, RoadClosure",
        "playground, Paste an event, Reading",
        "subscriptions, night-shift, XPATH '/Reading[metres > 3]'",
        "rejected, bad-value, Raeding",
        "incidents, river=Birch, Works at the weir",
        "rules, running, group by river",
        "queries, highest-levels, Alder",
        "nowhere, No such page, Go to the overview"
    })
    void theDemoLeavesSomethingOnEveryPage(String page, String one, String another) {
        browser.go(page);
        browser.sees("main", one, another);
        assertThat(browser.text("[role=alert]")).isEmpty();
        assertThat(browser.run("""
                return [...document.querySelectorAll('input, select, textarea, button, a')]
                    .filter(each => !(each.ariaLabel || each.labels?.length || each.matches('a, button') && each.textContent))
                    .map(each => each.outerHTML)""")).as("controls without a name").isEqualTo(List.of());
        browser.onAPhone(() -> Browser.eventually(() -> assertThat(browser.run("""
                return [...document.querySelectorAll('.card, .folds')]
                    .filter(each => each.scrollWidth > each.clientWidth + 1)
                    .map(each => each.textContent.slice(0, 60))"""))
                .as("cards whose content sticks out")
                .isEqualTo(List.of())));
    }

    @Test
    void thePlaygroundSaysWhyAFilterDoesNotMatch() {
        browser.go("playground?type=Hazard");
        browser.sees("h1", "Playground");
        browser.paste("textarea", FloodStory.sample("events/4-reading-high.xml").replace("Alder", "Älder"));
        browser.paste("[name=filter]", "severity = 'Severe' AND river = 'Birch'");
        browser.sees("#rdf", "<urn:example:flood#river> \"Älder\"");
        browser.sees(
                "#why", "It does not match", "trueseverity = 'Severe'", "falseriver = 'Birch'", "river is \"Älder\"");

        browser.paste("[name=filter]", "/Hazard[river = 'Älder']");
        browser.sees("#why", "It matches");
        browser.paste("[name=filter]", "/Hazard[rivr = 'Alder']");
        browser.sees("#why [role=alert]", "rivr", "river");
        browser.paste("textarea", FloodStory.sample("refused/reading-in-centimetres.xml"));
        browser.sees("#rdf [role=alert]", "460", "line 4 · /Reading/metres · bad-value");

        browser.click("button", "Fill in an example");
        browser.sees("#rdf", "1 event, read as application/json");
    }

    @Test
    void aHostileEventStaysTextFromTheLiveListToItsIncidentAndItsSilence() {
        browser.go("live?type=alert&filter=headline%20%3D%20'hostile'");
        browser.sees("#state", "listening");
        try (Client client = Client.connect(grid.node("b").url(), "<b class=hostile>me</b>")) {
            client.publish("events", """
                    {"@type": "alert", "identifier": "H-1", "sent": "2031-03-14T10:10:00Z", "severity": "Severe", "headline": "hostile", "river": "%s"}""".formatted(HOSTILE).getBytes(UTF_8));
        }
        browser.sees("#events", HOSTILE, "<b class=hostile>me</b>");
        assertThat(browser.text("#events")).doesNotContain("Reading");
        browser.click("#events summary", "H-1");
        browser.click("button", "Open in the playground");
        browser.sees("#rdf", HOSTILE);

        browser.go("incidents");
        browser.click("button", HOSTILE);
        browser.sees("#causes", "H-1", "<b class=hostile>me</b> at b");
        assertThat(browser.text("#causes")).doesNotContain("Reading");
        browser.click("tr:has([aria-pressed=true]) button", "Silence");
        browser.paste("[name=duration]", "soon");
        browser.press(Keys.ENTER);
        browser.sees("dialog [role=alert]", "soon");
        browser.paste("[name=duration]", "1h");
        browser.press(Keys.ENTER);
        browser.sees("tr:has([aria-pressed=true])", "muted");

        browser.click("[data-key=silences] tr:last-child button", "End");
        browser.click("dialog button", "End it");
        Browser.eventually(() -> assertThat(node.rules().desks().silences("flood", reason -> {}))
                .extracting(Requests.SilenceView::where)
                .containsExactly("river = 'Cedar'"));
    }

    @Test
    void oneRejectedEventIsResentOnceItsTypeHasCome() throws IOException {
        try (Client client = Client.connect(node.url(), null)) {
            for (String street : List.of("Mill Lane", HOSTILE)) {
                byte[] siren = "{\"@type\": \"Siren\", \"street\": \"%s\"}"
                        .formatted(street)
                        .getBytes(UTF_8);
                assertThatThrownBy(() -> client.publish("events", siren)).isInstanceOf(RefusedException.class);
            }
            browser.go("rejected");
            browser.click("summary", "Siren");
            browser.sees("details[open]", "unknown-type", HOSTILE);
            browser.click("details[open] button", "Resend");
            browser.sees("#toasts", "It is still refused");

            Path schema = Files.writeString(data.resolve("sirens.ttl"), SIRENS);
            Run added = Run.of("schema", "add", "--node", node.httpUrl(), schema);
            assertThat(added.status()).as(added.err()).isZero();
            Client.Poll listener = client.poll("events.Siren", "", null);
            browser.click("details[open] button", "Resend");
            browser.sees("#toasts", "Resent 1 message");
            assertThat(FloodStory.next(listener, "no siren").path("street").asText())
                    .isEqualTo(HOSTILE);
            browser.sees("main", "3 messages", "Mill Lane");

            browser.click("button", "Resend all");
            browser.sees("dialog", "Resend 1 message?", "The other 2 stay");
            browser.click("dialog button", "Resend");
            assertThat(FloodStory.next(listener, "no siren").path("street").asText())
                    .isEqualTo("Mill Lane");
        }
        browser.go("types?type=Siren");
        browser.sees("main", HOSTILE, "street", "Mapped toNoise by sirens.ttl:10");
        assertThat(browser.text(".edge.mapping")).isEqualTo("Mapped by sirens.ttl:10");
    }

    @Test
    void worksByKeyboard() {
        browser.go("rules");
        browser.sees("h1", "Rules");
        browser.press("g", "t");
        browser.sees("g[aria-pressed=true]", "Hazard");
        assertThat(browser.focused()).isEqualTo("Types");
        browser.tabTo("Hazard");
        browser.press(Keys.ARROW_RIGHT, Keys.ARROW_DOWN);
        browser.sees("main .facts", "urn:example:gauge#Reading");
        assertThat(browser.focused()).as("after the graph is drawn again").isEqualTo("Reading");

        browser.press("?");
        browser.sees("dialog", "Keyboard shortcuts");
        browser.press(Keys.ESCAPE, "g", "s");
        browser.sees("main", "night-shift");
        browser.press("/", "arch");
        browser.sees("main h2", "1 subscription");
        browser.tabTo("Remove archive");
        browser.press(Keys.ENTER);
        browser.sees("dialog", "Remove archive?");
        assertThat(browser.focused()).isEqualTo("Cancel");
        browser.press(Keys.TAB, Keys.ENTER);
        browser.sees("main", "No subscription has such a name");
        assertThat(node.status().subscriptions())
                .extracting(Status.SubscriptionStatus::ownName)
                .contains("night-shift")
                .doesNotContain("archive");
    }

    @Test
    void theBrowserRefusesMarkupAndScriptsFromStrings() {
        assertThat(browser.run("""
                const fails = deed => { try { deed(); return false; } catch { return true; } };
                return [fails(() => document.createElement('p').innerHTML = '<i>'), fails(() => document.createElement('script').text = '1')]""")).isEqualTo(List.of(true, true));
        assertThat(browser.complaints()).hasSize(2);
    }

    @Test
    void servesNoFileButItsOwnAndHearsOfMeshesFromGatewaysAlone() {
        List<String> files = List.of(
                "main.js", "Pages.class", "answers.d.ts", "..%2FAssembly.class", "parts%2F..%2Fmain.js", "no.js");
        assertThat(browser.run(
                        "return Promise.all(arguments[0].map(file => fetch(file).then(answer => answer.status)))",
                        files))
                .isEqualTo(List.of(200L, 404L, 404L, 404L, 404L, 404L));
        assertThat(browser.complaints()).allMatch(line -> line.contains("404"));
        try (Client client = Client.connect(node.url(), null)) {
            assertThatThrownBy(() ->
                            client.publish("ontobus.meshes", "{\"format\": 1, \"name\": \"forged\"}".getBytes(UTF_8)))
                    .hasMessageContaining("only the node sends");
        }
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void drawsTheGridAndAnotherNodesMeshWithRates() {
        browser.go("grid");
        browser.sees("main", "2 of 2 nodes in touch", "The mesh “valley”", "gauge-81 hop", "gauge-72 hops");
        browser.sees("svg[aria-label^='The grid'] .station", "a (registrar)", "/s published");
        Browser.eventually(() -> assertThat(browser.text("svg[aria-label^='The mesh'] .flow.busy"))
                .containsPattern("[1-9]\\d*/s"));

        sequel.close();
        mesh.close();
        grid.stop("b");
        browser.sees("main", "1 of 2 nodes in touch", "out of touch", "No gateway reports a mesh");
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void aUserLogsInAndSeesOnlyWhatIsTheirs() throws IOException {
        String password = "password=" + Passwords.hash("right", 1000);
        Path users = Files.writeString(data.resolve("users"), """
                ontobus-users 1
                user ada publish=* subscribe=* administer=* %s
                user gus subscribe=Reading %s
                """.formatted(password, password));
        try (Node guarded = Node.builder(data.resolve("guarded"))
                .schemas(FloodStory.schemas())
                .rules(List.of(FloodStory.rule()))
                .users(users)
                .port(0)
                .httpPort(0)
                .start()) {
            browser.open(guarded, "playground");
            logIn("ada", "wrong");
            browser.sees("[role=alert]", "The name or the password is wrong");
            logIn("ada", "right");
            browser.paste("textarea", FloodStory.sample("events/2-closure.xml"));
            browser.click("button", "Publish");
            browser.click("dialog button", "Publish");
            browser.sees("#toasts", "The event is published");
            browser.paste("textarea", "{\"@type\": \"RoadClosure\", \"impact\": [\"secret\"");
            browser.click("button", "Publish");
            browser.click("dialog button", "Publish");
            browser.sees("dialog [role=alert]", "malformed");
            browser.go("rejected");
            browser.sees("main", "secret");
            browser.go("incidents");
            browser.sees("#causes", "RoadClosure", "ada at");

            browser.click("button", "Log out ada");
            logIn("gus", "right");
            Map<String, String> pages = Map.of(
                    "overview", "Nobody subscribes here yet",
                    "types", "Reading",
                    "playground", "Reading",
                    "live", "listening",
                    "subscriptions", "0 subscriptions",
                    "rejected", "Nothing is rejected",
                    "incidents", "No rule makes incidents",
                    "rules", "No rule runs",
                    "queries", "No query runs",
                    "grid", "This is not open to you");
            browser.sees("aside", "Log out gus");
            new TreeMap<>(pages).forEach((page, text) -> {
                browser.go(page);
                browser.sees("main", text);
                assertThat(browser.text("main"))
                        .as(page)
                        .doesNotContain("RoadClosure", "crossing", "secret", "Flood", "Publish…");
            });

            browser.go("playground");
            browser.paste("textarea", FloodStory.sample("events/2-closure.xml"));
            browser.sees("#rdf", "This is not open to you");
            browser.go("types?type=Reading");
            browser.sees("main", "metres");
        }
        browser.sees("[role=alert]", "The node does not answer");
        assertThat(browser.text(".stale")).contains("metres");
    }

    private static void logIn(String name, String password) {
        browser.paste("[name=name]", name);
        browser.paste("[name=password]", password);
        browser.press(Keys.ENTER);
    }
}
