package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Fixtures;

class ExplainCommandTest {
    private static final String ALERT = Run.EVENTS + "/1-alert.xml";
    private static final String CALM = Run.EVENTS + "/3-reading-calm.xml";

    @TempDir
    Path folder;

    private static Run offline(Object... arguments) {
        return Run.of(Stream.concat(Stream.of("explain", "--schemas", Run.SCHEMAS), Stream.of(arguments))
                .toArray());
    }

    @Test
    void printsWhatTheManualShows() throws Exception {
        Run run = offline(
                "--type",
                "Hazard",
                "--filter",
                "/alert[severity=Severe and area[name='Low Meadows' and households>100]]",
                ALERT);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("no match", "area[2]/households is 55");
        assertThat(Files.readString(Path.of("../docs/explain.md")))
                .contains(run.out().replace("../samples", "samples"));
    }

    @Test
    void succeedsIfSomethingMatchesAndNothingIsRefused() {
        assertThat(offline("--type", "Hazard", "--selector", "severity = 'Severe'", CALM, ALERT)
                        .status())
                .isZero();

        Run refused = offline("--type", "Hazard", Run.REFUSED, ALERT);

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.out())
                .containsSubsequence("centimetres.xml: refused", "/Reading/metres", "1-alert.xml: matches");
    }

    @Test
    void takesTheChannelAndThePropertiesOfTheMessage() {
        Run run = offline(
                "--channel",
                "eu.*",
                "--topic",
                "events.Hazard.eu.de",
                "--selector",
                "n > 6 AND zip = '007' AND code = '7' AND urgent OR FALSE",
                "--filter",
                "/alert",
                "--property",
                "n=7",
                "--property",
                "zip=007",
                "--property",
                "code='7'",
                "--property",
                "urgent=true",
                ALERT);

        assertThat(run.status()).as(run.out() + run.err()).isZero();
        assertThat(run.out()).contains("the event's channel is eu.de", "the message's n is 7");
    }

    @Test
    void saysWhichWhenKeptAMappingFromMakingTheType() throws Exception {
        Path mapping = Files.writeString(folder.resolve("crowds.ttl"), Fixtures.PREFIXES + """
                ex:Crowd rdfs:subClassOf ob:BaseEvent . ex:size rdfs:domain ex:Crowd ; rdfs:range xsd:int .
                ex:Throng owl:intersectionOf ( ex:Crowd [ owl:onProperty ex:size ; owl:hasValue "340"^^xsd:int ] ) .
                [] a ob:Mapping ; ob:from <urn:example:warning#alert> ; ob:to ex:Crowd ;
                    ob:each "area" ; ob:when "households > 100" ; ex:size "households" .""");
        String small = Files.readString(Path.of(ALERT)).replace("340", "34");

        assertThat(offline("--schemas", mapping, "--type", "Throng", ALERT).out())
                .containsSubsequence(
                        "matches",
                        "made 1 event",
                        "ob:when \"households > 100\"",
                        "said no to area[2]",
                        "Event 2: Crowd, mapped from event 1",
                        "also qualifies as Throng");
        assertThat(Run.withInput(
                                small,
                                "explain",
                                "--schemas",
                                Run.SCHEMAS,
                                "--schemas",
                                mapping,
                                "--type",
                                "Crowd",
                                "-")
                        .out())
                .containsSubsequence(
                        "because it gives no Crowd, only alert", "passed it over", "said no to area[1]", "Read as");
    }

    @Test
    void reportsAWrongQuestionOnce() {
        Run run = offline("--filter", "/Hazard[rivr='Alder']", Run.EVENTS);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).contains("river");
        assertThat(offline("--type", "Hazard", "--topic", "events.Hazard.#", ALERT)
                        .err())
                .contains("[bad-topic]");
        assertThat(offline(ALERT).status()).isEqualTo(2);
        assertThat(offline("--subscription", "x", ALERT).status()).isEqualTo(2);
        assertThat(Run.of("status", "--sort", "size").status()).isEqualTo(2);
    }

    @Test
    void explainsAndListsALiveSubscriptionByTheNameThatItsOwnerGaveIt() throws Exception {
        try (Node node = Node.builder(folder)
                .schemas(Schemas.read(List.of(Path.of(Run.SCHEMAS))))
                .port(0)
                .httpPort(0)
                .start()) {
            String filter = "/Hazard[severity='Severe' and not(river='\u009b2J\u202e')]";
            assertThat(Run.of("explain", "--node", node.httpUrl(), "--filter", filter, ALERT))
                    .isEqualTo(offline("--filter", filter, ALERT));
            CompletableFuture<Run> subscriber = CompletableFuture.supplyAsync(() -> Run.of(
                    "subscribe",
                    "--url",
                    node.url(),
                    "Hazard",
                    "--filter",
                    filter,
                    "--durable",
                    "night.desk",
                    "--count",
                    "1"));
            while (node.status().subscriptions().isEmpty() && !subscriber.isDone()) {
                Thread.onSpinWait();
            }
            Run.of("publish", "--url", node.url(), ALERT);
            subscriber.get();
            Run.of("publish", "--url", node.url(), Run.EVENTS + "/2-closure.xml", CALM);

            Run explained = Run.of("explain", "--node", node.httpUrl(), "--subscription", "night.desk", CALM);
            Run status = Run.of("status", "--node", node.httpUrl(), "--name", "night.desk");
            Run json = Run.of("status", "--node", node.httpUrl(), "--json");

            assertThat(explained.status()).isEqualTo(1);
            assertThat(explained.out())
                    .containsSubsequence("because severity = 'Severe' is false", "severity is \"Minor\"");
            assertThat(Run.of("explain", "--node", node.httpUrl(), "--filter", filter, ALERT)
                            .out())
                    .contains("matches\n  but the node has had this very event");
            assertThat(status.out())
                    .contains("3 accepted, 1 unmatched")
                    .containsPattern("desk +Hazard +- +yes +yes +2 +0 +1 +/Hazard\\[severity='Severe'");
            assertThat(new ObjectMapper()
                            .readTree(json.out())
                            .at("/subscriptions/0/selector")
                            .asText())
                    .contains("\u009b2J\u202e");
            assertThat(explained.out() + status.out() + json.out()).doesNotContain("\u009b", "\u202e");
            assertThat(new ObjectMapper()
                            .readTree(Run.of("explain", "--node", node.httpUrl(), "--type", "Hazard", "--json", ALERT)
                                    .out())
                            .at("/document/events/0/filter/outcome")
                            .asText())
                    .isEqualTo("true");
        }
    }
}
