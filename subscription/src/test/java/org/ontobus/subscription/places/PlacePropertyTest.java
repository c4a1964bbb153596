package org.ontobus.subscription.places;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.subscription.places.Notices.*;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.events.Event;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.testing.Globe;
import org.ontobus.testing.Globe.Shape;

class PlacePropertyTest {
    /** A test on areas, with the reference's answer for one of them. */
    private record Wanted(String test, Function<Shape, Optional<Boolean>> answer) {
        String at(String path) {
            return test.replace("PLACE", path);
        }
    }

    private static Wanted wanted(Globe globe, Random random) {
        Shape shape = globe.shape();
        double km = globe.km() / 2;
        return switch (random.nextInt(4)) {
            case 0 -> new Wanted("ob:intersects(PLACE, '" + shape + "')", area -> shape.isNear(0, area));
            case 1 -> new Wanted("ob:within(PLACE, '" + shape + "')", shape::covers);
            case 2 -> new Wanted("ob:within('" + shape + "', PLACE)", area -> area.covers(shape));
            default -> new Wanted("ob:distance(PLACE, '" + shape + "') < " + km, area -> shape.isNear(km, area));
        };
    }

    private static String area(Shape shape) {
        return shape.corners().isEmpty() ? "<circle>" + shape + "</circle>" : "<polygon>" + shape + "</polygon>";
    }

    @Test
    void theIndexAndSaxonFindWhatTheReferenceDoes() {
        Map<Boolean, Integer> told = new HashMap<>();
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed * 7919L);
            Globe globe = new Globe(random);
            List<Wanted> wants =
                    Stream.generate(() -> wanted(globe, random)).limit(12).toList();
            SubscriptionIndex<Wanted> planned = new SubscriptionIndex<>();
            SubscriptionIndex<Wanted> bySaxon = new SubscriptionIndex<>();
            for (Wanted want : wants) {
                planned.add(
                        want,
                        filter(
                                random.nextBoolean()
                                        ? "/notice/part[@level = 2 and " + want.at("area") + "]"
                                        : "/notice[" + want.at("part[@level = 2]/area") + "]"));
                bySaxon.add(want, filter("/notice/part[@level = 2 and " + bySaxon(want.at("area")) + "]"));
            }
            for (int i = 0; i < 4; i++) {
                List<Shape> areas = Stream.generate(globe::shape)
                        .limit(1 + random.nextInt(2))
                        .toList();
                Event event = notice(part(1, area(globe.shape()))
                        + part(2, areas.stream().map(PlacePropertyTest::area).toArray(String[]::new)));
                Map<Wanted, String> outcomes = outcomes(planned, event);
                assertThat(outcomes).as("seed %d", seed).isEqualTo(outcomes(bySaxon, event));
                for (Wanted want : wants) {
                    List<Optional<Boolean>> answers =
                            areas.stream().map(want.answer).toList();
                    boolean expected = answers.contains(Optional.of(true));
                    if (expected || !answers.contains(Optional.<Boolean>empty())) {
                        assertThat(outcomes.get(want))
                                .as("seed %d: %s on %s", seed, want.test, areas)
                                .isEqualTo(expected ? "match" : null);
                        told.merge(expected, 1, Integer::sum);
                    }
                }
            }
        }
        assertThat(told.values()).hasSize(2).allMatch(count -> count > 400);
    }

    @Test
    void aScreenLosesNothingAndAnImplicationHolds() {
        int implications = 0;
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed * 104_729L);
            Globe globe = new Globe(random);
            SubscriptionIndex<PlaceTest> index = new SubscriptionIndex<>();
            Map<PlaceTest, Set<Integer>> matches = new HashMap<>();
            for (int i = 0; i < 40; i++) {
                Filter filter = filter("/notice[" + wanted(globe, random).at("part/area") + "]");
                PlaceTest test = (PlaceTest) ((Condition.Screened) filter.condition()).exact();
                index.add(test, filter);
                matches.put(test, new HashSet<>());
            }
            for (int i = 0; i < 30; i++) {
                Event event = notice(part(1, area(globe.shape())));
                Candidate candidate = new Candidate(event);
                List<PlaceTest> scanned = matches.keySet().stream()
                        .filter(test -> test.holds(event.root(), candidate))
                        .toList();
                assertThat(outcomes(index, event).keySet())
                        .as("seed %d", seed)
                        .containsExactlyInAnyOrderElementsOf(scanned);
                for (PlaceTest test : scanned) {
                    matches.get(test).add(i);
                }
            }
            for (PlaceTest test : matches.keySet()) {
                for (PlaceTest other : matches.keySet()) {
                    if (!test.equals(other) && test.implies(other)) {
                        assertThat(matches.get(test))
                                .as("seed %d: %s, so %s", seed, test, other)
                                .isSubsetOf(matches.get(other));
                        implications++;
                    }
                }
            }
        }
        assertThat(implications).isGreaterThan(1000);
    }
}
