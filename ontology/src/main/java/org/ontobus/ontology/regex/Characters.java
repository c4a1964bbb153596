package org.ontobus.ontology.regex;

import java.util.List;
import java.util.function.IntPredicate;
import org.apache.xerces.util.XML11Char;
import org.jspecify.annotations.Nullable;

/** The sets of characters that escapes name. */
final class Characters {
    /** Unicode's general categories, in the order of {@link Character#getType}. */
    private static final List<String> CATEGORIES = List.of(
            "Cn Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf - Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf".split(" "));

    private static final int NOT_IN_WORDS = categories("P") | categories("Z") | categories("C");

    private Characters() {}

    /** The set that a letter such as {@code d} or {@code W} stands for after a backslash, or null. */
    static @Nullable IntPredicate escaped(int letter) {
        IntPredicate set = switch (letter) {
            case 's', 'S' -> Characters::isSpace;
            case 'd', 'D' -> Character::isDigit;
            case 'w', 'W' -> c -> (NOT_IN_WORDS >> Character.getType(c) & 1) == 0;
            case 'i', 'I' -> XML11Char::isXML11NameStart;
            case 'c', 'C' -> XML11Char::isXML11Name;
            default -> null;
        };
        return set != null && letter < 'a' ? set.negate() : set;
    }

    /** The category or block in {@code \p{…}}, or null. */
    static @Nullable IntPredicate named(String name) {
        if (name.startsWith("Is")) {
            try {
                Character.UnicodeBlock block = Character.UnicodeBlock.forName(
                        name.equals("IsPrivateUse") ? "PrivateUseArea" : name.substring(2));
                return c -> block.equals(Character.UnicodeBlock.of(c));
            } catch (IllegalArgumentException unknown) {
                return null;
            }
        }
        int wanted = name.isEmpty() || name.equals("-") ? 0 : categories(name);
        return wanted == 0 ? null : c -> (wanted >> Character.getType(c) & 1) != 0;
    }

    static IntPredicate range(int first, int last, boolean ignoreCase) {
        IntPredicate exact = c -> c >= first && c <= last;
        if (!ignoreCase) {
            return exact;
        } else if (first == last) {
            int folded = fold(first);
            return c -> fold(c) == folded;
        }
        return c -> exact.test(c) || exact.test(fold(c)) || exact.test(Character.toUpperCase(fold(c)));
    }

    /** The same for all the cases of a letter. The dotted capital I has no other case of one character. */
    static int fold(int c) {
        return c == 'İ' ? c : Character.toLowerCase(Character.toUpperCase(c));
    }

    static boolean isSpace(int c) {
        return c == ' ' || c == '\t' || c == '\n' || c == '\r';
    }

    private static int categories(String prefix) {
        int bits = 0;
        for (int type = 0; type < CATEGORIES.size(); type++) {
            bits |= CATEGORIES.get(type).startsWith(prefix) ? 1 << type : 0;
        }
        return bits;
    }
}
