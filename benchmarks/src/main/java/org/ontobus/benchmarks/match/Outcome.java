package org.ontobus.benchmarks.match;

/** What came of one engine on one workload. It passes between JVMs as a line of text. */
sealed interface Outcome {
    String line();

    /**
     * It ran, and agreed with the scan.
     *
     * @param events how many were timed
     * @param matches the mean for an event
     * @param changesPerSecond how many were made meanwhile
     * @param bytes the heap that a subscription retains
     * @param addSeconds the time to add all subscriptions
     */
    record Measured(
            double eventsPerSecond,
            long events,
            double matches,
            double changesPerSecond,
            double bytes,
            double addSeconds)
            implements Outcome {
        @Override
        public String line() {
            return "measured " + eventsPerSecond + " " + events + " " + matches + " " + changesPerSecond + " " + bytes
                    + " " + addSeconds;
        }
    }

    /** It passed a bound. */
    record Unable(String reason) implements Outcome {
        @Override
        public String line() {
            return "unable " + reason;
        }
    }

    /** It disagreed with the scan, or threw. */
    record Wrong(String reason) implements Outcome {
        @Override
        public String line() {
            return "wrong " + reason;
        }
    }

    static Outcome parse(String line) {
        String[] words = line.split(" ", -1);
        String reason = line.substring(line.indexOf(' ') + 1);
        return switch (words[0]) {
            case "measured" ->
                new Measured(
                        Double.parseDouble(words[1]),
                        Long.parseLong(words[2]),
                        Double.parseDouble(words[3]),
                        Double.parseDouble(words[4]),
                        Double.parseDouble(words[5]),
                        Double.parseDouble(words[6]));
            case "unable" -> new Unable(reason);
            case "wrong" -> new Wrong(reason);
            default -> throw new IllegalArgumentException("not an outcome: " + line);
        };
    }
}
