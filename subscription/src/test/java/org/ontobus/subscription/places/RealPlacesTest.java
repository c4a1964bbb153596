package org.ontobus.subscription.places;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.subscription.places.Notices.outcome;
import static org.ontobus.subscription.places.Notices.outcomes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Globe;
import org.ontobus.testing.Globe.Point;
import org.ontobus.testing.Shared;

/** Published events, against what their text says. */
class RealPlacesTest {
    private static final Pattern DRAWN = Pattern.compile("<(?:\\w+:)?(polygon|circle)>\\s*([-+\\d.,\\s]+?)\\s*<");

    private static Ontology ontology(String family) {
        return Schemas.read(List.of(Shared.path("data/" + family + "/schema"), Path.of("../schemas/hazard")))
                .compile();
    }

    /** By file, the events of those that are not refused. */
    private static Map<Path, List<Event>> events(Ontology ontology, String family) throws IOException {
        Map<Path, List<Event>> events = new TreeMap<>();
        for (Path file : Folders.list(Shared.path("data/" + family + "/events"))) {
            try {
                events.put(
                        file,
                        Fixtures.reader(ontology)
                                .read(Files.readAllBytes(file), null, ontology.baseEvent())
                                .events());
            } catch (RefusedException e) {
                events.put(file, List.of());
            }
        }
        events.values().removeIf(List::isEmpty);
        return events;
    }

    /** The polygons and circles in a file, each with a house near it. */
    private static Map<Point, Predicate<Point>> drawn(Path file) throws IOException {
        Map<Point, Predicate<Point>> drawn = new LinkedHashMap<>();
        String text = Files.readString(file, java.nio.charset.StandardCharsets.ISO_8859_1)
                .replaceAll("(?s)<!--.*?-->", "");
        Random random = new Random(text.length());
        DRAWN.matcher(text)
                .results()
                .filter(found -> !found.group(2).isBlank() && !found.group(2).endsWith("..."))
                .forEach(found -> {
                    double[] numbers = Stream.of(found.group(2).split("[,\\s]+", 0))
                            .mapToDouble(Double::parseDouble)
                            .toArray();
                    List<Point> corners = IntStream.range(0, numbers.length / 2)
                            .mapToObj(i -> new Point(numbers[2 * i], numbers[2 * i + 1]))
                            .toList();
                    Point house = corners.get(0)
                            .toward(corners.get(corners.size() / 2), 0.5)
                            .moved(0.15 * random.nextDouble(), 6 * random.nextDouble());
                    drawn.put(
                            house,
                            found.group(1).equals("circle")
                                    ? Globe.circle(corners.get(0), numbers[2]).has()
                                    : point -> Globe.isInside(point, corners));
                });
        return drawn;
    }

    @Test
    void eachAlertReachesTheHousesThatItCovers() throws IOException {
        Ontology ontology = ontology("cap");
        Filters filters = new Filters(ontology, Limits.DEFAULT);
        Map<Path, List<Event>> events = events(ontology, "cap");
        Set<Point> houses = new HashSet<>();
        for (Path file : events.keySet()) {
            houses.addAll(drawn(file).keySet());
        }
        SubscriptionIndex<Point> alerts = new SubscriptionIndex<>();
        SubscriptionIndex<Point> hazards = new SubscriptionIndex<>();
        for (Point house : houses) {
            alerts.add(house, filters.xpath(ontology.baseEvent(), "/alert[ob:intersects(info/area, '" + house + "')]"));
            hazards.add(house, filters.xpath(ontology.type("Hazard"), "ob:intersects(., '" + house + "')"));
        }
        int warned = 0;
        for (Map.Entry<Path, List<Event>> file : events.entrySet()) {
            Collection<Predicate<Point>> areas = drawn(file.getKey()).values();
            List<Point> covered = houses.stream()
                    .filter(house -> areas.stream().anyMatch(area -> area.test(house)))
                    .toList();
            assertThat(reached(alerts, file.getValue()))
                    .as("%s", file.getKey())
                    .containsExactlyInAnyOrderElementsOf(covered);
            if (file.getValue().stream().anyMatch(event -> event.type().name().equals("Hazard"))) {
                assertThat(reached(hazards, file.getValue()))
                        .as("%s", file.getKey())
                        .containsExactlyInAnyOrderElementsOf(covered);
            }
            if (areas.isEmpty()) {
                assertThat(outcomes(alerts, file.getValue().get(0)).values())
                        .hasSameSizeAs(houses)
                        .allMatch(reason -> reason.startsWith("no usable area: "));
            }
            warned += covered.size();
        }
        assertThat(warned).isGreaterThan(100);
    }

    private static Set<Point> reached(SubscriptionIndex<Point> index, List<Event> events) {
        return events.stream()
                .flatMap(event -> index.match(new Candidate(event), (house, reason) -> {}).stream())
                .collect(Collectors.toSet());
    }

    @ParameterizedTest
    @CsvSource({"quakeml, //origin", "cot, /event/point"})
    void aSourceIsWhereTheHazardsAndReportsMadeFromItAre(String family, String path) throws IOException {
        Ontology ontology = ontology(family);
        Filters filters = new Filters(ontology, Limits.DEFAULT);
        int checked = 0;
        for (List<Event> events : events(ontology, family).values()) {
            for (Event made : events.subList(1, events.size())) {
                Optional<String> point = made.root().children().stream()
                        .filter(field -> Set.of("area", "position")
                                .contains(field.property().name()))
                        .map(area -> area.children().stream()
                                .filter(field -> field.property().name().endsWith("itude"))
                                .map(Field::trimmed)
                                .collect(joining(",")))
                        .filter(text -> text.contains(",") && Math.abs(Double.parseDouble(text.split(",", 2)[0])) <= 90)
                        .findFirst();
                if (point.isPresent()) {
                    assertThat(outcome(
                                    filters.xpath(
                                            events.get(0).type(),
                                            "ob:distance(" + path + ", '" + point.get() + "') < 0.001"),
                                    events.get(0)))
                            .isEqualTo("match");
                    assertThat(outcome(filters.xpath(made.type(), "ob:within(., '" + point.get() + " 0.001')"), made))
                            .isEqualTo("match");
                    checked++;
                }
            }
        }
        assertThat(checked).isGreaterThan(5);
    }
}
