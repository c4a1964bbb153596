package org.ontobus.manet.custody;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** The accounts of one bounded share of the letters: a node's own, or those that it carries. */
final class Pigeonhole {
    private static final Comparator<Letter> BY_POSITION = Comparator.comparingLong(letter -> letter.position);

    /** The most urgent first. */
    final NavigableSet<Letter> underway = new TreeSet<>(BY_POSITION);

    /** Those of them that have no addressee, oldest first. */
    final Set<Letter> waiting = new LinkedHashSet<>();

    /** The others, oldest first. They are kept for as long as there is room. */
    final Set<Letter> spare = new LinkedHashSet<>();

    final Load all = new Load();
    final Load busy = new Load();
    final Load unaddressed = new Load();
    final Map<String, Load> pending = new HashMap<>();

    /** So many letters, of so many bytes. */
    static final class Load {
        int letters;
        long bytes;

        void count(Letter letter, int sign) {
            letters += sign;
            bytes += sign * letter.weight();
        }

        /** How much of the store it takes, by the nearer bound. */
        double share(CustodySettings settings) {
            return Math.max((double) letters / settings.letters(), (double) bytes / settings.bytes());
        }

        boolean leavesRoomFor(long moreBytes, CustodySettings settings) {
            return letters < settings.letters() && bytes + moreBytes <= settings.bytes();
        }
    }

    void add(Letter letter) {
        (letter.isUnderway() ? underway : spare).add(letter);
        if (letter.isUnderway() && letter.docket.isWaiting()) {
            waiting.add(letter);
        }
        count(letter, 1);
    }

    /** The letter must be as it was when it was added. */
    void remove(Letter letter) {
        (letter.isUnderway() ? underway : spare).remove(letter);
        waiting.remove(letter);
        count(letter, -1);
    }

    private void count(Letter letter, int sign) {
        all.count(letter, sign);
        if (!letter.isUnderway()) {
            return;
        }
        busy.count(letter, sign);
        if (letter.docket.isWaiting()) {
            unaddressed.count(letter, sign);
        }
        letter.docket.addressees().forEach((name, standing) -> {
            if (standing == Standing.PENDING) {
                Load load = pending.computeIfAbsent(name, unused -> new Load());
                load.count(letter, sign);
                if (load.letters == 0) {
                    pending.remove(name);
                }
            }
        });
    }
}
