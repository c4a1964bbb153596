package org.ontobus.manet.coding.values;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.ontobus.manet.coding.entropy.Choice;
import org.ontobus.manet.coding.entropy.Count;
import org.ontobus.manet.coding.entropy.Tape;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.KeyedIds;

/** Identities, and any text with a UUID in it. Those of {@code ShortIds} leave out the bits that never vary. */
final class Uuids implements Spelling {
    private static final String URN = "urn:uuid:";
    private static final int LONGEST = 300;
    private static final String LOWER = "\\h{8}-\\h{4}-\\h{4}-\\h{4}-\\h{12}".replace("\\h", "[0-9a-f]");
    private static final Pattern IDENTITY =
            Pattern.compile(URN + LOWER + "|" + Event.KEYED + "[0-9a-f]{24}-?[0-9a-f]{8}");
    private static final Pattern WITHIN =
            Pattern.compile("(.*?)(" + LOWER + "|" + LOWER.replace("a-f", "A-F") + ")(.*)", Pattern.DOTALL);
    private static final long VERSION = 0xF000L;
    private static final int COUNT_BITS = 40;

    private enum Kind {
        SHORT,
        /** Short, and from the same peer as the last one. */
        SAME_RUN,
        RANDOM,
        EARLIER,
        OTHER
    }

    private final Tape tape;
    private final Texts texts;
    private final Choice whole = Choice.flag(32);
    private final Choice keyed = Choice.flag(6);
    private final Choice loose = Choice.flag(24);
    private final Choice upper = Choice.flag(12);
    private final Choice kind = new Choice(32, 10, 14, 4, 4);
    private final Choice headed = Choice.flag(32);
    private final Choice tailed = Choice.flag(16);
    private final Count count = Count.wide();
    private final List<UUID> earlier = new ArrayList<>();
    private final Map<UUID, Integer> positions = new HashMap<>();
    private long run;

    Uuids(Tape tape, Texts texts) {
        this.tape = tape;
        this.texts = texts;
    }

    static boolean isIdentity(String text) {
        return IDENTITY.matcher(text).matches();
    }

    @Override
    public boolean fits(String text, Habits habits) {
        return text.length() >= 36
                && text.length() <= LONGEST
                && (isIdentity(text) || WITHIN.matcher(text).matches());
    }

    @Override
    public String code(String text, Habits habits) {
        if (whole.code(tape, isIdentity(text))) {
            return identity(text);
        }
        List<String> parts = Numbers.groups(WITHIN, text);
        String head = headed.code(tape, !parts.get(1).isEmpty()) ? texts.code(parts.get(1), habits) : "";
        boolean capitals = upper.code(tape, !parts.get(2).equals(parts.get(2).toLowerCase(Locale.ROOT)));
        String uuid = uuid(parts.get(2));
        String tail = tailed.code(tape, !parts.get(3).isEmpty()) ? texts.code(parts.get(3), habits) : "";
        return head + (capitals ? uuid.toUpperCase(Locale.ROOT) : uuid) + tail;
    }

    String identity(String text) {
        String last = tape.isReading() ? "" : text.substring(text.lastIndexOf(':') + 1);
        if (!keyed.code(tape, text.startsWith(Event.KEYED))) {
            return URN + uuid(last);
        }
        String digits = HexFormat.of().formatHex(tape.bytes(16, HexFormat.of().parseHex(last.replace("-", ""))));
        return Event.KEYED
                + (loose.code(tape, last.contains("-"))
                        ? digits.substring(0, KeyedIds.FIRM_DIGITS) + "-" + digits.substring(KeyedIds.FIRM_DIGITS)
                        : digits);
    }

    private String uuid(String text) {
        UUID known = text.isEmpty() ? new UUID(0, 0) : UUID.fromString(text);
        long high = known.getMostSignificantBits();
        long low = known.getLeastSignificantBits();
        UUID coded = switch (kind.code(tape, List.of(Kind.values()), kindOf(known))) {
            case SHORT -> {
                run = withVersion(8, high);
                yield counted(low);
            }
            case SAME_RUN -> counted(low);
            case RANDOM -> new UUID(withVersion(4, high), Long.MIN_VALUE | tape.bits(62, low));
            case EARLIER -> tape.oneOf(earlier, positions.getOrDefault(known, 0));
            case OTHER -> new UUID(tape.bits(64, high), tape.bits(64, low));
        };
        if (positions.putIfAbsent(coded, earlier.size()) == null) {
            earlier.add(coded);
        }
        return coded.toString();
    }

    private Kind kindOf(UUID uuid) {
        if (positions.containsKey(uuid)) {
            return Kind.EARLIER;
        } else if (uuid.version() == 8 && (uuid.getLeastSignificantBits() ^ Long.MIN_VALUE) >>> COUNT_BITS == 0) {
            return uuid.getMostSignificantBits() == run ? Kind.SAME_RUN : Kind.SHORT;
        }
        return uuid.version() == 4 && uuid.variant() == 2 ? Kind.RANDOM : Kind.OTHER;
    }

    private UUID counted(long low) {
        return new UUID(run, Long.MIN_VALUE | count.code(tape, low & Long.MAX_VALUE));
    }

    private long withVersion(long version, long high) {
        return tape.bits(48, high >>> 16) << 16 | ((version << 12) & VERSION) | tape.bits(12, high);
    }
}
