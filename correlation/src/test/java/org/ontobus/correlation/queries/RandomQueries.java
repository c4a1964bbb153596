package org.ontobus.correlation.queries;

import java.util.List;
import java.util.Random;
import org.ontobus.ontology.events.Event;

/** Queries of every kind, and quotes for them. */
final class RandomQueries {
    private static final List<String> SYMBOLS = List.of("ORA", "SUN", "MSN", "ABC");

    private RandomQueries() {}

    static Event quote(Random random) {
        return Stocks.event("{\"@type\":\"%s\",\"symbol\":\"%s\",\"price\":%s,\"volume\":%d}"
                .formatted(
                        pick(random, "Stock", "Stock", "Penny"),
                        SYMBOLS.get(random.nextInt(SYMBOLS.size())),
                        random.nextInt(10) == 0 ? "null" : 18 + random.nextInt(8) * 0.5,
                        random.nextInt(10)));
    }

    static String query(Random random) {
        boolean join = random.nextInt(3) == 0;
        boolean aggregates = random.nextInt(3) == 0;
        String condition = condition(random, join, 2);
        String group = pick(random, "symbol", join ? "sector" : "volume");
        return "SELECT "
                + (aggregates
                        ? group + ", " + pick(random, "COUNT(*)", "SUM(price), MIN(price)", "AVG(volume), MAX(price)")
                        : pick(random, "symbol", "symbol, price", "*", "volume AS v, " + (join ? "name" : "price")))
                + " FROM " + pick(random, "Stock", "Stock", "Penny")
                + (join ? pick(random, "", " LEFT") + " JOIN companies USING (symbol)" : "")
                + " WHERE " + condition
                + (condition.matches(".*(ROSE|FELL|CHANGED).*")
                        ? " PER " + pick(random, "symbol", "symbol", "volume")
                        : "")
                + (aggregates ? " GROUP BY " + group : "")
                + pick(random, "", "", " EVERY 2s", " EVERY 5s");
    }

    private static String condition(Random random, boolean join, int depth) {
        if (depth > 0 && random.nextInt(3) > 0) {
            return pick(random, "(", "(", "NOT (") + condition(random, join, depth - 1) + pick(random, " AND ", " OR ")
                    + condition(random, join, depth - 1) + ")";
        }
        return pick(
                random,
                "symbol = '" + SYMBOLS.get(random.nextInt(SYMBOLS.size())) + "'",
                "symbol = 'ORA' or 'SUN'",
                "price " + pick(random, "<", ">=", "<>") + " " + (18 + random.nextInt(4)),
                "volume BETWEEN 2 AND " + random.nextInt(10),
                "price " + pick(random, "ROSE", "FELL", "CHANGED") + pick(random, "", " BY 5%", " BY MORE THAN 1"),
                join ? pick(random, "sector = 'Food'", "staff > volume * 10", "staff IS NULL") : "price IS NOT NULL");
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
