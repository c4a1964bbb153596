package org.ontobus.manet.coding.values;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.ontobus.manet.coding.entropy.Choice;
import org.ontobus.manet.coding.entropy.Tape;
import org.ontobus.ontology.constraints.Datatype;

/** Codes the values of one envelope, each in the first {@link Spelling} that fits it. */
public final class Values {
    /** What a value is likely to be, as weights of the spellings in their order. */
    public enum Guess {
        // listed, recent, earlier, term, own, UUID, time, number, coordinates, binary, variant, text
        LISTED(240, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 5),
        NUMBER(1, 8, 4, 1, 1, 1, 1, 232, 1, 1, 1, 4),
        TIME(1, 8, 16, 1, 1, 1, 222, 1, 1, 1, 1, 2),
        LINK(1, 8, 24, 48, 32, 64, 1, 1, 1, 1, 1, 74),
        TEXT(1, 12, 20, 2, 1, 6, 6, 32, 8, 4, 1, 163);

        @SuppressWarnings("ImmutableEnumChecker")
        private final int[] weights;

        Guess(int... weights) {
            this.weights = weights;
        }

        public static Guess of(Datatype datatype) {
            return switch (datatype.kind()) {
                case INTEGER, DECIMAL, FLOATING -> NUMBER;
                case TIME -> TIME;
                case LINK, NODE -> LINK;
                default -> TEXT;
            };
        }
    }

    private static final int LONGEST_WEIGHED_LIST = 4096;
    private static final int SHORTEST_RECALLED = 4;

    private final Tape tape;
    private final Texts texts;
    private final Moments moments;
    private final Uuids uuids;
    private final List<Spelling> spellings;
    private final List<String> earlier = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private String ownId = "";

    /** {@code terms} are the ontology's IRIs, sorted. */
    public Values(Tape tape, List<String> terms) {
        this.tape = tape;
        texts = new Texts(tape);
        moments = new Moments(tape);
        uuids = new Uuids(tape, texts);
        spellings = List.of(
                spelling((text, habits) -> Collections.binarySearch(habits.listed, text) >= 0, this::listed),
                spelling(
                        (text, habits) -> habits.recent.contains(text),
                        (text, habits) -> habits.recall(tape, habits.recent.indexOf(text))),
                spelling(
                        (text, habits) -> positions.containsKey(text),
                        (text, habits) -> tape.oneOf(earlier, positions.getOrDefault(text, 0))),
                spelling(
                        (text, habits) -> Collections.binarySearch(terms, text) >= 0,
                        (text, habits) -> tape.oneOf(terms, Collections.binarySearch(terms, text))),
                spelling((text, habits) -> !ownId.isEmpty() && text.startsWith(ownId), this::own),
                uuids,
                moments,
                new Numbers(tape),
                new Coordinates(tape, texts),
                new Binaries(tape, texts),
                new Variants(tape, texts),
                texts);
    }

    public String code(String value, Habits habits, Guess guess) {
        if (habits.spelling == null) {
            habits.spelling = new Choice((habits.listed.isEmpty() ? guess : Guess.LISTED).weights);
        }
        int first = 0;
        while (!tape.isReading() && !spellings.get(first).fits(value, habits)) {
            first++;
        }
        String coded = spellings.get(habits.spelling.code(tape, first)).code(tape.isReading() ? "" : value, habits);
        if (!tape.isReading() && !coded.equals(value)) {
            throw new IllegalStateException("'" + value + "' would be read as '" + coded + "'");
        }
        tape.spend(coded.length());
        habits.note(coded);
        if (coded.length() >= SHORTEST_RECALLED && positions.putIfAbsent(coded, earlier.size()) == null) {
            tape.spend(64);
            earlier.add(coded);
        }
        return coded;
    }

    /** The event's identity, which later values may begin with. */
    public String identity(String id) {
        ownId = tape.flag(15, 16, !tape.isReading() && Uuids.isIdentity(id))
                ? uuids.identity(id)
                : code(id, new Habits("@id"), Guess.LINK);
        return ownId;
    }

    public Instant instant(Instant instant) {
        return moments.instant(instant);
    }

    private String listed(String text, Habits habits) {
        int index = Collections.binarySearch(habits.listed, text);
        if (habits.listed.isEmpty() || habits.listed.size() > LONGEST_WEIGHED_LIST) {
            return tape.oneOf(habits.listed, index);
        } else if (habits.entry == null) {
            habits.entry = Choice.even(habits.listed.size());
        }
        return habits.listed.get(habits.entry.code(tape, index));
    }

    private String own(String text, Habits habits) {
        return tape.flag(text.equals(ownId))
                ? ownId
                : ownId + texts.code(tape.isReading() ? "" : text.substring(ownId.length()), habits);
    }

    private static Spelling spelling(BiPredicate<String, Habits> fits, BiFunction<String, Habits, String> code) {
        return new Spelling() {
            @Override
            public boolean fits(String text, Habits habits) {
                return fits.test(text, habits);
            }

            @Override
            public String code(String text, Habits habits) {
                return code.apply(text, habits);
            }
        };
    }
}
