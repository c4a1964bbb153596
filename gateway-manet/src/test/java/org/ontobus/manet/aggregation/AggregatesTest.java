package org.ontobus.manet.aggregation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.aggregation.folding.Fold;
import org.ontobus.manet.aggregation.folding.Partial;
import org.ontobus.manet.aggregation.folding.Question;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.aggregation.language.Query;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.MemoryShelf;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.simulation.Waypoints;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.simulation.World;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.wire.Packer;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.events.Event;
import org.ontobus.testing.Shared;

class AggregatesTest {
    private static final String COUNT = "SELECT COUNT(*) FROM Sample EVERY 10s";

    private static void run(World world, int seconds) {
        world.run(Duration.ofSeconds(seconds));
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    @Test
    void everyEpochOfTheTelosMotesIsExact() throws IOException {
        List<String[]> lines = Files.readAllLines(Shared.path("data/sensors/multihop-telosb/data.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
        Wiring wiring = new Wiring(7)
                .set(0, 5, true)
                .set(0, 6, true)
                .set(5, 1, true)
                .set(1, 2, true)
                .set(6, 3, true)
                .set(3, 4, true);
        World world = Motes.world(wiring, 0, 1, StationSettings.DEFAULT);
        List<Result> results = Motes.ask(world, """
                SELECT indoor, COUNT(*), SUM(humidity), AVG(temperature), MIN(temperature), MAX(humidity)
                FROM Sample WHERE humidity > 44 GROUP BY indoor EVERY 1 minute""");
        Map<Integer, List<String[]>> byEpoch = new TreeMap<>();
        for (String[] line : lines) {
            int turn = Integer.parseInt(line[0]) - 1;
            Motes.take(
                    world,
                    5 * turn + 2.5,
                    Integer.parseInt(line[1]),
                    "indoor",
                    line[2],
                    "humidity",
                    line[3],
                    "temperature",
                    line[4]);
            byEpoch.computeIfAbsent(turn / 12, unused -> new ArrayList<>()).add(line);
        }
        run(world, 60 * byEpoch.size() + 30);

        assertThat(results).hasSize(391);
        for (Result result : results) {
            List<String[]> humid = requireNonNull(byEpoch.get(result.epoch())).stream()
                    .filter(line -> Double.parseDouble(line[3]) > 44)
                    .toList();
            assertThat(Motes.rows(result)).as("epoch %d", result.epoch()).isEqualTo(plainRows(humid));
            assertThat(result.coverage())
                    .isEqualTo(new Partial.Coverage(
                            7, humid.stream().map(line -> line[1]).distinct().count(), 0, 0, 0));
        }
    }

    private static List<String> plainRows(List<String[]> lines) {
        List<String> rows = new ArrayList<>();
        for (String indoor : List.of("0", "1")) {
            List<String[]> group =
                    lines.stream().filter(line -> line[2].equals(indoor)).toList();
            List<BigDecimal> humidity =
                    group.stream().map(line -> new BigDecimal(line[3])).toList();
            List<BigDecimal> temperature =
                    group.stream().map(line -> new BigDecimal(line[4])).toList();
            BigDecimal count = BigDecimal.valueOf(group.size());
            if (!group.isEmpty()) {
                rows.add("[" + indoor.equals("1") + "] "
                        + Stream.of(
                                        count,
                                        humidity.stream().reduce(BigDecimal.ZERO, BigDecimal::add),
                                        temperature.stream()
                                                .reduce(BigDecimal.ZERO, BigDecimal::add)
                                                .divide(count, new MathContext(16, RoundingMode.HALF_EVEN)),
                                        Collections.min(temperature),
                                        Collections.max(humidity))
                                .map(AggregatesTest::plain)
                                .toList());
            }
        }
        return rows;
    }

    /** Each node's reading is a power of a thousand, so a sum shows how often each was counted. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void nothingIsCountedTwiceUnderLossMovementAndRestarts(long seed) {
        int nodes = 25;
        SplittableRandom random = new SplittableRandom(seed);
        StationSettings settings =
                StationSettings.DEFAULT.with(new LinkSettings(seed % 2 == 0 ? 200 : 1200, 250_000, null));
        World world =
                Motes.world(new Waypoints(nodes, 650, 250, 10.0 * (1 + seed % 3), random.split()), 0.3, seed, settings);
        List<Result> results =
                Motes.ask(world, "SELECT mote, COUNT(*), SUM(humidity) FROM Sample GROUP BY mote EVERY 4s");
        long rerouted = 0;
        for (int epoch = 0; epoch < 40; epoch++) {
            for (int node = 0; node < nodes; node++) {
                Motes.take(world, 4 * epoch + 3, node, "mote", epoch, "humidity", "1" + "000".repeat(node));
            }
            // Often while the epoch before is being gathered.
            long restartMs = random.nextInt(4000);
            int restarted = 1 + random.nextInt(nodes - 1);
            world.run(Duration.ofMillis(restartMs));
            rerouted += world.station(restarted).host().counters().get("rerouted.partials");
            world.start(restarted, settings, Motes.EDITION);
            world.run(Duration.ofMillis(4000 - restartMs));
        }
        run(world, 15);

        assertThat(rerouted).isPositive();
        long counted = 0;
        for (Result result : results.subList(0, 40)) {
            assertThat(result.rows()).hasSize(1);
            Partial.Row row = result.rows().get(0);
            String sum = row.values().get(1).toString();
            long heard = sum.chars().filter(digit -> digit == '1').count();
            assertThat(sum).matches("1(00[01])*");
            assertThat(row.keys()).hasToString("[" + result.epoch() + "]");
            assertThat(row.values().get(0)).hasToString(String.valueOf(heard));
            assertThat(result.coverage()).isEqualTo(new Partial.Coverage(heard, heard, 0, 0, 0));
            counted += heard;
        }
        assertThat(counted).isGreaterThan(40 * nodes * 7 / 10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aChildThatLosesItsParentIsCountedOnceWhetherOrNotThatOneHasItsReport(boolean arrives) {
        Wiring wiring = new Wiring(5)
                .set(0, 1, true)
                .set(0, 2, true)
                .set(1, 3, true)
                .set(2, 3, true)
                .set(3, 4, true);
        World world = Motes.world(wiring, 0, 1, StationSettings.DEFAULT);
        int parent = world.station(1).host().address() < world.station(2).host().address() ? 1 : 2;
        List<Result> results = Motes.ask(world, COUNT);
        IntStream.range(0, 5).forEach(node -> Motes.take(world, 5, node));
        run(world, 11);
        while (arrives && world.station(3).host().counters().get("sent.partials") == 0) {
            world.run(Duration.ofMillis(10));
        }
        world.run(Duration.ofMillis(10));
        wiring.set(3, parent, false);
        run(world, 8);

        assertThat(world.station(3).host().counters().get("sent.partials")).isEqualTo(2);
        assertThat(Motes.rows(results.get(0))).containsExactly("[] [5]");
        assertThat(results.get(0).coverage().nodes()).isEqualTo(5);
    }

    @Test
    void relaysNeedNoOntologyAndPublishedEventsCountOnce() {
        World world = Motes.line(20);
        IntStream.range(1, 19).forEach(node -> world.start(node, StationSettings.DEFAULT, TestMesh.NO_SCHEMAS));
        List<Result> results = Motes.ask(world, COUNT);
        run(world, 5);
        Envelope sample = Motes.sample(world.station(19));
        world.station(19).publish(sample, Motes.EDITION);
        world.station(19).publish(sample, Motes.EDITION);
        run(world, 50);

        assertThat(results).extracting(Motes::rows).startsWith(List.of("[] [1]"), List.of("[] [0]"));
        assertThat(results).allMatch(result -> result.coverage().nodes() == 20);
    }

    @Test
    void whatAGatewayBringsFromTheGridIsNotCounted() {
        World world = Motes.line(2);
        world.station(1).lead(Motes.EDITION);
        List<Result> results = Motes.ask(world, COUNT);
        run(world, 5);
        world.station(1).publish(Motes.sample(world.station(1)), Motes.EDITION);
        run(world, 14);

        assertThat(Motes.rows(results.get(0))).containsExactly("[] [0]");
    }

    @Test
    void aMissedCallMovesNoEventIntoAnotherEpoch() {
        Wiring wiring = Wiring.line(2);
        World world = Motes.world(wiring, 0, 1, StationSettings.DEFAULT);
        List<Result> results = Motes.ask(world, "SELECT SUM(mote) FROM Sample EVERY 10s");
        Motes.take(world, 9.9, 1, "mote", 1);
        Motes.take(world, 10.1, 1, "mote", 10);
        run(world, 9);
        wiring.set(0, 1, false);
        run(world, 9);
        wiring.set(0, 1, true);
        run(world, 11);

        assertThat(results).extracting(Motes::rows).containsExactly(List.of("[] [null]"), List.of("[] [10]"));
        assertThat(results).extracting(result -> result.coverage().nodes()).containsExactly(1L, 2L);
        assertThat(world.station(1).host().counters().dropped("uncalled-events"))
                .isEqualTo(1);
    }

    @Test
    void theGroupsThatAreKeptAreWholeAndTheRestAreCounted() {
        World world = Motes.line(3);
        List<Result> results = Motes.ask(world, "SELECT COUNT(*) FROM Sample GROUP BY mote EVERY 10s");
        for (int mote = 0; mote < 300; mote++) {
            Motes.take(world, 5, 1, "mote", mote);
            Motes.take(world, 5, 2, "mote", 299 - mote);
        }
        run(world, 19);

        assertThat(Motes.rows(results.get(0)))
                .isEqualTo(IntStream.range(0, 256)
                        .mapToObj(mote -> "[" + mote + "] [2]")
                        .toList());
        assertThat(results.get(0).coverage().omitted()).isEqualTo(88);
    }

    @Test
    void aNodeWithTooManyQueriesDeclinesUntilOneEndsOrLapses() {
        World world = Motes.world(
                new Wiring(4).set(0, 1, true).set(1, 2, true).set(1, 3, true), 0, 1, StationSettings.DEFAULT);
        Query query = Query.of(COUNT, Motes.EDITION);
        List<Asking> others = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            others.add(world.station(2 + i % 2).aggregates().ask(query, result -> {}));
            world.run(Duration.ofMillis(100));
        }
        assertThatThrownBy(() -> world.station(2).aggregates().ask(query, result -> {}))
                .hasMessageContaining("8 aggregate queries at most");
        run(world, 2);
        List<Result> first = Motes.ask(world, COUNT);
        run(world, 19);
        assertThat(first.get(0).coverage()).isEqualTo(new Partial.Coverage(3, 0, 1, 0, 0));

        others.get(0).close();
        run(world, 20);
        assertThat(first.get(2).coverage()).isEqualTo(new Partial.Coverage(4, 0, 0, 0, 0));

        world.stop(3);
        List<Result> second = Motes.ask(world, COUNT);
        run(world, 80);
        assertThat(second.get(0).coverage().declined()).isEqualTo(1);
        assertThat(second.get(6).coverage()).isEqualTo(new Partial.Coverage(3, 0, 0, 0, 0));
    }

    @Test
    void aQueryPausesWhileTheSchemasLackItsType() {
        World world = Motes.line(2);
        List<Result> results = new ArrayList<>();
        Inquiry inquiry = new Inquiry(world.station(0).aggregates(), Queries.parse("", COUNT), results::add);
        for (int i = 0; i < 2; i++) {
            inquiry.review(List.of(TestMesh.NO_SCHEMAS, Motes.EDITION));
            run(world, 14);
        }
        assertThatThrownBy(() -> inquiry.review(List.of(TestMesh.NO_SCHEMAS)))
                .hasMessageContaining("no loaded schema has this type");
        run(world, 30);
        inquiry.review(List.of(Motes.EDITION));
        run(world, 14);

        assertThat(results).extracting(Result::epoch).containsExactly(0, 1, 0);
    }

    @Test
    void valuesKeepTheirKindsAndSumsAllTheirDigits() {
        World world = Motes.line(3);
        List<Result> results = Motes.ask(world, """
                all: SELECT SUM(light) AS lux, COUNT(light), MAX(taken), MIN(site), SUM(probes.depth), AVG(mote)
                FROM Sample GROUP BY humidity EVERY 10s""");
        Motes.take(
                world,
                5,
                1,
                "humidity",
                "1.0",
                "light",
                "1e20",
                "taken",
                "2030-01-01T02:00:00+03:00",
                "site",
                "b",
                "probes",
                "<depth>0.1</depth><depth>0.2</depth>");
        Motes.take(world, 5, 2, "humidity", "01", "light", "0.1", "taken", "2030-01-01T00:00:00.5Z", "site", "a\"");
        Motes.take(world, 5, 2, "light", "NaN");
        run(world, 19);

        assertThat(results.get(0).json()).isEqualTo("""
                {"query":"all","epoch":0,"from":"2030-01-01T00:00:00Z","until":"2030-01-01T00:00:10Z",\
                "nodes":3,"sources":2,"declined":0,"omitted":0,"skipped":1,"rows":[\
                {"humidity":null,"lux":null,"COUNT(light)":1,"MAX(taken)":null,"MIN(site)":null,"SUM(probes.depth)":null,"AVG(mote)":null},\
                {"humidity":1,"lux":100000000000000000000.1,"COUNT(light)":2,"MAX(taken)":"2030-01-01T00:00:00.500Z",\
                "MIN(site)":"a\\"","SUM(probes.depth)":0.3,"AVG(mote)":null}]}""");
    }

    @Test
    void resultsAreValidEvents() {
        World world = Motes.line(2);
        List<Result> plain =
                Motes.ask(world, "heat: SELECT AVG(temperature), MAX(site) FROM Sample GROUP BY site EVERY 10s");
        List<Result> typed = Motes.ask(
                world,
                "SELECT site AS place, AVG(temperature) AS warmth INTO Climate FROM Sample GROUP BY site EVERY 10s");
        Motes.take(world, 5, 1, "site", "north", "temperature", "20.5");
        run(world, 29);

        assertThat(events(plain.get(0)))
                .satisfiesExactly(
                        mean -> assertThat(mean)
                                .contains(
                                        "\"query\":\"heat\"",
                                        "\"group\":\"site=north\"",
                                        "\"measure\":\"AVG(temperature)\"",
                                        "\"result\":20.5",
                                        "\"nodes\":2"),
                        last -> assertThat(last).contains("\"resultText\":\"north\""));
        assertThat(events(typed.get(0)))
                .singleElement()
                .asString()
                .contains("Climate", "\"place\":\"north\"", "\"warmth\":20.5", "\"nodes\":2");
        assertThat(events(typed.get(1))).singleElement().asString().contains("\"events\":0", "\"nodes\":2");
    }

    private static List<String> events(Result result) {
        List<String> events = new ArrayList<>();
        for (String document : result.documents()) {
            EventReader.Result read = new EventReader(Motes.EDITION.ontology()).read(document);
            Event event = read.events().get(0);
            assertThat(read.warnings()).isEmpty();
            assertThat(List.of(event.start(), event.end())).containsExactly(result.from(), result.until());
            events.add(Format.JSONLD.write(event));
        }
        return events;
    }

    @Test
    void aQueryCannotChangeItsQuestion() {
        World world = Motes.line(2);
        Link link = world.station(0).link();
        List<Question.Measure> counting = List.of(new Question.Measure(Fold.COUNT, ""));
        for (int epoch = 0; epoch < 2; epoch++) {
            Question question = new Question("urn:any", "", List.of(), counting.subList(epoch, 1));
            link.broadcast(
                    new Call(new Call.Tag(7, 0), epoch, 0, 1, 300, 2000, question).frameFrom(0), Urgency.CONTROL);
            run(world, 2);
        }

        assertThat(world.station(1).host().counters().dropped("garbage")).isPositive();
    }

    @Test
    void damagedFramesAreGarbageAndBreakNothing() {
        World world = Motes.line(3);
        Motes.ask(world, "SELECT SUM(light), MIN(taken), AVG(mote) FROM Sample WHERE mote > 0 GROUP BY site EVERY 2s");
        SplittableRandom random = new SplittableRandom(1);
        world.air().observe((node, datagram) -> {
            // Between the link's head and its checksum.
            byte[] frame = Arrays.copyOfRange(datagram, 5, datagram.length - 2);
            for (int i = 0; node == 2 && frame.length > 20 && i < 40 && random.nextInt(60) > 0; i++) {
                byte[] damaged = frame.clone();
                damaged[(frame[0] == 12 ? 1 : 9) + random.nextInt(frame.length - 9)] = (byte) random.nextInt(256);
                new Link(
                                new Host(
                                        7,
                                        world.station(1).host().agenda(),
                                        world::now,
                                        random,
                                        world.station(1)::receive,
                                        new MemoryShelf(),
                                        new Counters()),
                                LinkSettings.DEFAULT)
                        .broadcast(new Packer().raw(damaged), Urgency.CONTROL);
            }
        });
        for (int second = 1; second < 20; second++) {
            Motes.take(
                    world,
                    second,
                    1 + second / 2 % 2,
                    "mote",
                    1,
                    "light",
                    "1.5",
                    "site",
                    "a",
                    "taken",
                    "2030-01-01T00:00:00Z");
        }
        run(world, 20);

        assertThat(world.station(1).host().counters().dropped("garbage")).isPositive();
        assertThat(world.station(0).host().counters().get("answered.epochs")).isGreaterThan(5);
    }
}
