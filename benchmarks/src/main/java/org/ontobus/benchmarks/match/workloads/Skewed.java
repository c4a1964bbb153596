package org.ontobus.benchmarks.match.workloads;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Keyed, with the same composers popular among subscribers and publishers, a tenth each of {@code or}, {@code !=} and
 * prefix filters, and subscriptions that come and go.
 */
final class Skewed extends Discs {
    static final int CHANGES_PER_SECOND = 1_000;

    /** At 1, an event would match thousands of a million subscriptions, and listing them would be all the work. */
    private static final double EXPONENT = 0.7;

    /** A prime, which spreads the popular composers over the names, so that they don't share a prefix. */
    private static final long SCATTER = 2_654_435_761L;

    private final double[] weightUpTo;

    Skewed(int size) {
        super(size);
        weightUpTo = IntStream.rangeClosed(1, composers(size))
                .mapToDouble(rank -> Math.pow(rank, -EXPONENT))
                .toArray();
        Arrays.parallelPrefix(weightUpTo, Double::sum);
    }

    @Override
    public int changesPerSecond() {
        return CHANGES_PER_SECOND;
    }

    /** The names are of one length, so that a name less its last digit is a prefix of ten. */
    @Override
    String composer(RandomGenerator random) {
        int found = Arrays.binarySearch(weightUpTo, random.nextDouble(weightUpTo[weightUpTo.length - 1]));
        int rank = found < 0 ? -found - 1 : found;
        return "composer" + (10_000_000 + rank * SCATTER % weightUpTo.length);
    }

    @Override
    Term filter(RandomGenerator random) {
        String name = composer(random);
        Term composer = new Term.Is("composer", name);
        return switch (random.nextInt(10)) {
            case 0 -> either(random, composer);
            case 1 -> narrowed(random, composer, new Term.IsNot("label", label(random)));
            case 2 -> narrowed(random, new Term.StartsWith("composer", name.substring(0, name.length() - 1)));
            default -> narrowed(random, composer);
        };
    }

    private Term either(RandomGenerator random, Term composer) {
        Term category = new Term.Is("category", category(random));
        return random.nextBoolean()
                ? Term.all(composer, Term.any(category, new Term.AtLeast("year", year(random))))
                : Term.any(
                        Term.all(composer, category),
                        Term.all(new Term.Is("composer", composer(random)), priceRange(random)));
    }
}
