package org.ontobus.manet.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;

/** One simulated event, as plain values, by which the simulator knows who wants it without asking the product. */
public record Sighting(String kind, String sector, int tenths) {
    private static final List<String> KINDS = List.of("flood", "fire", "slide", "wreck");
    private static final List<String> SECTORS =
            List.of("Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Rowan", "Willow");

    /** A subscription, in the product's terms and in plain ones. */
    public record Wish(Interest interest, Predicate<Sighting> test) {
        private Wish(String selector, Predicate<Sighting> test) {
            this(new Interest("Sighting", selector), test);
        }
    }

    public static Edition edition() {
        try (InputStream in = requireNonNull(Sighting.class.getResourceAsStream("sighting.xsd"))) {
            SchemaFile file = new SchemaFile("sighting.xsd", new String(in.readAllBytes(), UTF_8));
            return new Edition(new Schemas(List.of(file)).compile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Sighting any(RandomGenerator random) {
        return new Sighting(pick(KINDS, random), pick(SECTORS, random), random.nextInt(1000));
    }

    /** One of four forms, each of which takes a quarter of the events: a word, a range, free text, or all three. */
    public static Wish wish(RandomGenerator random) {
        String kind = pick(KINDS, random);
        int first = random.nextInt(SECTORS.size());
        List<String> sectors =
                List.of(SECTORS.get(first), SECTORS.get((first + 1 + random.nextInt(7)) % SECTORS.size()));
        int from = random.nextInt(76);
        return switch (random.nextInt(4)) {
            case 0 -> new Wish("kind = '" + kind + "'", event -> event.kind.equals(kind));
            case 1 ->
                new Wish(
                        "level >= " + from + " AND level < " + (from + 25),
                        event -> event.tenths >= 10 * from && event.tenths < 10 * (from + 25));
            case 2 ->
                new Wish("sector IN ('" + String.join("', '", sectors) + "')", event -> sectors.contains(event.sector));
            default ->
                new Wish(
                        "XPATH '/Sighting[kind != " + kind + " and sector != " + sectors.get(0) + " and level >= 62]'",
                        event -> !event.kind.equals(kind)
                                && !event.sector.equals(sectors.get(0))
                                && event.tenths >= 620);
        };
    }

    public String document(Instant time) {
        return "<Sighting xmlns='urn:ontobus:simulation' timestamp='" + time.truncatedTo(ChronoUnit.MILLIS) + "'><kind>"
                + kind + "</kind><sector>" + sector + "</sector><level>" + BigDecimal.valueOf(tenths, 1)
                + "</level></Sighting>";
    }

    private static String pick(List<String> words, RandomGenerator random) {
        return words.get(random.nextInt(words.size()));
    }
}
