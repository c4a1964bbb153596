package org.ontobus.correlation.aggregation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.ontobus.correlation.Harness;
import org.ontobus.correlation.RuleSet;
import org.ontobus.correlation.aggregation.operating.Requests;
import org.ontobus.correlation.rules.Finding;

/** Each is seeded, and names the seed that fails. */
class AggregationPropertiesTest {
    private static final List<String> LEVELS = List.of("low", "medium", "high");

    private static final List<List<String>> LINES = List.of(
            List.of("group by site", "group by each zones", "group by site, zones"),
            List.of("wait 0s", "wait 3s"),
            List.of("interval 0s", "interval 7s"),
            List.of("repeat never", "repeat 20s"),
            List.of("resolve after 9s", "resolve after 40s"),
            List.of("", "expire at ends within 30s"),
            List.of(
                    "",
                    "identify by host",
                    "identify by id\nfollow after\nremember 25s",
                    "identify by id\nfollow after"),
            List.of(
                    "",
                    "threshold 3",
                    "threshold 3 within 6s or severity high",
                    "threshold 2 distinct host",
                    "threshold 2 distinct zones within 5s"),
            List.of("", "drop duplicates by host within 8s", "drop duplicates"),
            List.of(
                    "",
                    "inhibit Alarm while Outage equal zones\nclear Outage on Restored equal site",
                    "inhibit load > 1 while severity = 'high' equal site"),
            List.of(
                    "",
                    "silence host = 'h1' from 2030-01-01T12:00:20Z until 2030-01-01T12:01:00Z",
                    "silence host = 'h1' every tue 12:01-12:02"));

    private record Step(long time, String event) {}

    private static String rule(Random random) {
        return LINES.stream()
                .map(choices -> choices.get(random.nextInt(choices.size())))
                .collect(joining(
                        "\n",
                        "from Alarm where load < 3\nlabels host\nclear when state = 'ok'\nkeep text, first text, all host, sum load, max ends\n",
                        "\n"));
    }

    /** Many share their second, and some follow names that are still to come. */
    private static List<Step> steps(Random random) {
        List<Step> steps = new ArrayList<>();
        int second = 0;
        for (int i = 0; i < 70; i++) {
            second += random.nextInt(20) == 0 ? 45 : random.nextInt(3);
            String place = " site=s" + random.nextInt(2) + " zones=z" + random.nextInt(3)
                    + (random.nextBoolean() ? ",z" + random.nextInt(3) : "");
            String event = switch (random.nextInt(12)) {
                case 0 -> "Outage" + place;
                case 1 -> "Restored site=s" + random.nextInt(2);
                default ->
                    "Alarm" + place + " id=a" + (i - random.nextInt(2)) + " host=h" + random.nextInt(3) + " text=t"
                            + random.nextInt(2)
                            + " load=" + random.nextInt(4) + " severity=" + LEVELS.get(random.nextInt(3))
                            + (random.nextInt(3) == 0 ? " after=a" + (i + 2 - random.nextInt(9)) : "")
                            + (random.nextInt(3) == 0 ? " ends=+" + (second + random.nextInt(50)) + "s" : "")
                            + (random.nextInt(7) == 0 ? " state=ok" : "");
            };
            steps.add(new Step(Drill.NOON + 1000L * second, event));
        }
        return steps;
    }

    /** Runs the seed's rule on its events, of which some are late, with live silences in between. */
    private static Drill run(int seed, BiConsumer<Drill, Long> before) {
        Random random = new Random(seed * 7919L);
        Drill drill = new Drill(rule(random));
        for (Step step : steps(random)) {
            before.accept(drill, step.time);
            drill.at(step.time).at(step.time - (random.nextInt(8) == 0 ? 4000 : 0), step.event);
            int choice = random.nextInt(30);
            if (choice == 0) {
                drill.silence("host = 'h" + random.nextInt(3) + "'", "15s");
            } else if (choice < 4) {
                drill.silences().stream()
                        .filter(each -> each.id().startsWith("s"))
                        .findFirst()
                        .ifPresent(each -> drill.command(new Requests.RemoveSilence(each.id())));
            }
        }
        return drill.finish();
    }

    private static void assertSame(Drill actual, Drill expected, int seed) {
        assertThat(actual.findings).as("seed %d", seed).isEqualTo(expected.findings);
        assertThat(actual.machine.snapshot()).as("seed %d", seed).isEqualTo(expected.machine.snapshot());
    }

    @Test
    void aSnapshotAtAnyPointGoesOnAsTheMachineWouldAndOneStepOfTheClockIsAsMany() {
        int findings = 0;
        for (int seed = 0; seed < 50; seed++) {
            Drill undisturbed = run(seed, (drill, time) -> {});
            assertSame(run(seed, (drill, time) -> drill.restart().at(time - 700).restart()), undisturbed, seed);
            assertSame(
                    run(
                            seed,
                            (drill, time) ->
                                    LongStream.rangeClosed(-200, 0).forEach(step -> drill.at(time + 250 * step))),
                    undisturbed,
                    seed);
            assertIsWellFormed(undisturbed, seed);
            findings += undisturbed.findings.size();
        }
        assertThat(findings).isGreaterThan(1000);
    }

    /** Each incident counts its revisions, fires first and is resolved last, by the horizon; and then nothing is left. */
    private static void assertIsWellFormed(Drill drill, int seed) {
        Map<Object, Finding> latest = new HashMap<>();
        for (Finding finding : drill.findings) {
            Finding earlier = latest.put(finding.values().get("incidentId"), finding);
            boolean afresh =
                    earlier == null || "resolved".equals(earlier.values().get("state"));
            assertThat("firing".equals(finding.values().get("state")))
                    .as("seed %d: %s", seed, finding)
                    .isEqualTo(afresh);
            assertThat(finding.values().get("revision"))
                    .as("seed %d: %s", seed, finding)
                    .isEqualTo(
                            earlier == null
                                    ? 1
                                    : (Long) requireNonNull(earlier.values().get("revision")) + 1);
        }
        assertThat(latest.values())
                .as("seed %d", seed)
                .allMatch(finding -> "resolved".equals(finding.values().get("state")));
        assertThat(drill.findings).isSortedAccordingTo(Comparator.comparingLong(Finding::at));
        assertThat(drill.at("3d").machine.size()).as("seed %d", seed).isZero();
    }

    @Test
    void agreesWithAPlainModel() {
        int findings = 0;
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed * 7919L);
            PlainIncidents.Choices choices = new PlainIncidents.Choices(
                    random.nextBoolean(),
                    random.nextInt(5),
                    random.nextInt(9),
                    5 + random.nextInt(20),
                    5 + random.nextInt(25),
                    1 + random.nextInt(3),
                    1 + random.nextInt(12));
            PlainIncidents plain = new PlainIncidents(choices);
            Drill drill = new Drill(choices.rule());
            for (int second = 0; second < 200; second++, plain.tick()) {
                drill.at(second + "s");
                for (int i = 0; second < 130 && i < 4; i++) {
                    happen(random, "h" + i, second + "s", drill, plain);
                }
            }
            assertThat(drill.finish().told("site", "revision", "count", "activeCount", "severityRank"))
                    .as("seed %d:%n%s", seed, choices.rule())
                    .containsExactlyInAnyOrderElementsOf(plain.told);
            findings += plain.told.size();
        }
        assertThat(findings).isGreaterThan(2000);
    }

    private static void happen(Random random, String host, String time, Drill drill, PlainIncidents plain) {
        String site = "s" + random.nextInt(2);
        String zone = "z" + random.nextInt(2);
        int rank = 1 + random.nextInt(3);
        int choice = random.nextInt(300);
        if (choice < 25) {
            drill.at(
                    time,
                    "Alarm site=" + site + " host=" + host + " zones=" + zone + " severity=" + LEVELS.get(rank - 1));
            plain.alarm(site, host, zone, rank);
        } else if (choice < 31) {
            drill.at(time, "Alarm state=ok site=" + site + " host=" + host);
            plain.clear(site, host);
        } else if (choice == 31) {
            drill.at(time, "Outage zones=" + zone);
            plain.outage(zone);
        } else if (choice == 32) {
            drill.silence("host = '" + host + "'", 6 * rank + "s");
            plain.silence(host, 6 * rank);
        }
    }

    @Test
    void throughTheEngineShuffledInputAndCrashesChangeNothingNotEvenIds() {
        int events = 0;
        for (int seed = 0; seed < 15; seed++) {
            Random random = new Random(seed * 7919L);
            RuleSet rules = Harness.compile(Drill.ONTOLOGY, "ops.incidents", rule(random) + "lateness 10s");
            List<Step> ordered = steps(random);
            List<Step> shuffled = ordered.stream()
                    .map(step -> Map.entry(step.time + random.nextInt(10_000), step))
                    .sorted(Map.Entry.comparingByKey())
                    .map(Map.Entry::getValue)
                    .toList();
            List<JsonNode> expected = derive(rules, ordered, () -> false);
            assertThat(derive(rules, shuffled, () -> random.nextInt(15) == 0))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
            events += expected.size();
        }
        assertThat(events).isGreaterThan(300);
    }

    /** Without their causes, whose identities are new in each run. */
    private static List<JsonNode> derive(RuleSet rules, List<Step> steps, BooleanSupplier crashes) {
        try (Harness harness = new Harness(rules)) {
            for (Step step : steps) {
                harness.send(Drill.document(step.time, step.event));
                if (crashes.getAsBoolean()) {
                    harness.crash();
                }
            }
            harness.finish();
            assertThat(harness.failures).isEmpty();
            assertThat(harness.late).isEmpty();
            assertThat(harness.suspensions).isEmpty();
            return harness.json().stream()
                    .<JsonNode>map(json -> ((ObjectNode) json).without("wasDerivedFrom"))
                    .toList();
        }
    }
}
