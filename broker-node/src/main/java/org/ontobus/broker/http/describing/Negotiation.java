package org.ontobus.broker.http.describing;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ontobus.broker.http.Answer;

/** Chooses among media types by an {@code Accept} header. */
final class Negotiation {
    private static final Pattern WEIGHT = Pattern.compile("(?i);\\s*q\\s*=\\s*([01]?(?:\\.\\d{1,9})|[01])");

    private Negotiation() {}

    /** The one that weighs most, and among equals the first. The narrowest range that fits a type gives its weight. */
    static Optional<String> choose(String accept, Collection<String> offered) {
        String best = null;
        double most = 0;
        for (String type : offered) {
            double weight = weight(accept.isBlank() ? "*/*" : accept, type);
            if (weight > most) {
                best = type;
                most = weight;
            }
        }
        return Optional.ofNullable(best);
    }

    static Answer refusal(Collection<String> offered) {
        return Answer.problem(406, "This can be had as " + String.join(", ", offered) + ".")
                .with("Vary", "Accept");
    }

    private static double weight(String accept, String type) {
        List<String> ranges = List.of("*/*", type.substring(0, type.indexOf('/')) + "/*", type);
        int narrowest = -1;
        double weight = 0;
        for (String range : accept.split(",", -1)) {
            int rank = ranges.indexOf(range.split(";", 2)[0].strip().toLowerCase(Locale.ROOT));
            if (rank > narrowest) {
                Matcher given = WEIGHT.matcher(range);
                narrowest = rank;
                weight = given.find() ? Double.parseDouble(given.group(1)) : 1;
            }
        }
        return weight;
    }
}
