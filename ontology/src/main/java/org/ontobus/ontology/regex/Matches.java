package org.ontobus.ontology.regex;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.regex.Program.Instruction;
import org.ontobus.ontology.work.Budget;

/**
 * The matches of a program in one text, from left to right.
 *
 * <p>It backtracks, but never tries a fork twice at one position, so that all the matches together take at most the
 * program's size times the text's. With back-references a second try may end otherwise, and only the budget bounds them.
 */
final class Matches {
    /** In a shorter text, finding out where a match could start takes longer than trying everywhere. */
    private static final int LONG_TEXT = 64;

    private static final int UNSET = -1;
    private static final int ASCII = 128;

    private final Program program;
    private final String text;
    private final Budget budget;
    private final @Nullable Attempts attempts;
    private final @Nullable List<Instruction> openings;
    private final int[] slots;

    /** For each ASCII character, whether a match can start with it: 1, -1, or 0 until that is known. */
    private final byte[] opens;

    /** What to go back to: a fork with its position, or a note with what its slot held before. */
    private Instruction[] trail = new Instruction[8];

    private int[] positions = new int[8];
    private int height;

    Matches(Program program, String text, Budget budget) {
        budget.spend(2L * Budget.OBJECT + program.slots);
        this.program = program;
        this.text = text;
        this.budget = budget;
        this.attempts = program.refersBack ? null : new Attempts(program.forks, text.length(), budget);
        this.openings = text.length() < LONG_TEXT ? null : program.openings();
        this.opens = new byte[openings == null ? 0 : ASCII];
        this.slots = new int[program.slots];
    }

    /** Finds the next match. It must not be called again after one that is empty. */
    boolean find() {
        int from = slots[1];
        if (from > 0 && attempts != null) {
            // The attempts where the last match ended led to it, unlike all those beyond.
            attempts.forget(from);
        }
        budget.spend(slots.length);
        Arrays.fill(slots, UNSET);
        int last = program.first.kind == Program.Kind.START && !program.flags.multiline() ? 0 : text.length();
        for (int start = skip(from, last); start <= last; start = skip(after(start), last)) {
            if (run(start)) {
                slots[0] = start;
                return true;
            }
        }
        return false;
    }

    int start() {
        return slots[0];
    }

    int end() {
        return slots[1];
    }

    /** Empty for a group that took no part. */
    String group(int number) {
        int start = slots[2 * number];
        int end = slots[2 * number + 1];
        budget.spendOnText(Math.max(end - start, 0));
        return start == UNSET || end < start ? "" : text.substring(start, end);
    }

    private int after(int position) {
        return position + (position < text.length() ? Character.charCount(text.codePointAt(position)) : 1);
    }

    private int skip(int from, int last) {
        int at = from;
        while (openings != null && at < last && text.charAt(at) < ASCII && !opens(text.charAt(at), openings)) {
            at++;
        }
        budget.spend((at - from) / Budget.CHARS_PER_STEP);
        return at;
    }

    private boolean opens(char c, List<Instruction> takers) {
        if (opens[c] == 0) {
            opens[c] = -1;
            for (Instruction take : takers) {
                budget.spend(take.cost);
                opens[c] = take.admits.test(c) ? 1 : opens[c];
            }
        }
        return opens[c] > 0;
    }

    private boolean run(int start) {
        height = 0;
        Instruction now = program.first;
        int at = start;
        while (now.kind != Program.Kind.MATCH) {
            budget.spend(now.cost);
            Instruction next = now.kind == Program.Kind.ROUND && slots[now.number] == at ? now.other : now.next;
            at = perform(now, at);
            now = next;
            while (at == UNSET) {
                if (height == 0) {
                    return false;
                }
                Instruction back = trail[--height];
                if (back.kind == Program.Kind.NOTE) {
                    slots[back.number] = positions[height];
                } else {
                    now = back.other;
                    at = positions[height];
                }
            }
        }
        slots[1] = at;
        return true;
    }

    /** The position after the instruction, or {@link #UNSET} if it fails. */
    private int perform(Instruction instruction, int at) {
        boolean atEnd = at == text.length();
        boolean lines = program.flags.multiline();
        return switch (instruction.kind) {
            case TAKE -> !atEnd && instruction.admits.test(text.codePointAt(at)) ? after(at) : UNSET;
            case FORK -> {
                if (attempts != null && !attempts.add(instruction.number, at)) {
                    yield UNSET;
                }
                push(instruction, at);
                yield at;
            }
            case NOTE -> {
                push(instruction, slots[instruction.number]);
                slots[instruction.number] = at;
                yield at;
            }
            case START -> at == 0 || (lines && !atEnd && text.charAt(at - 1) == '\n') ? at : UNSET;
            case END -> atEnd || (lines && text.charAt(at) == '\n') ? at : UNSET;
            case BACK_REFERENCE -> again(group(instruction.number), at);
            case ROUND, MATCH -> at;
        };
    }

    private int again(String earlier, int at) {
        budget.spend(Budget.OBJECT + (long) earlier.length());
        return text.regionMatches(program.flags.ignoreCase(), at, earlier, 0, earlier.length())
                ? at + earlier.length()
                : UNSET;
    }

    private void push(Instruction instruction, int position) {
        if (height == trail.length) {
            budget.spend(3L * height);
            trail = Arrays.copyOf(trail, 2 * height);
            positions = Arrays.copyOf(positions, 2 * height);
        }
        trail[height] = instruction;
        positions[height++] = position;
    }
}
