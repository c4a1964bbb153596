package org.ontobus.ontology.problems;

import org.jetbrains.annotations.ApiStatus;

/**
 * How large input may be.
 *
 * @param eventBytes the size of a published document; text is measured as UTF-8
 * @param eventDepth how deeply an event may nest
 * @param filterBytes the size of a filter, as UTF-8
 * @param filterDepth how deeply a filter may nest
 * @param filterWork the steps that a filter may take on a small event; it gets more on a large one
 */
@ApiStatus.Internal
public record Limits(int eventBytes, int eventDepth, int filterBytes, int filterDepth, int filterWork) {
    private static final int USUAL_WORK = 2_000_000;
    public static final Limits DEFAULT = new Limits(16 << 20, 128, 32 << 10, 64);

    /** Events and filters are walked by recursion, which this keeps within a thread's default stack. */
    private static final int DEEPEST = 512;

    private static final int LARGEST = 512 << 20;

    public static final Limits WIDEST = new Limits(LARGEST, DEEPEST, LARGEST, DEEPEST, Integer.MAX_VALUE);

    public Limits {
        within("max-event-bytes", eventBytes, LARGEST);
        within("max-event-depth", eventDepth, DEEPEST);
        within("max-filter-bytes", filterBytes, LARGEST);
        within("max-filter-depth", filterDepth, DEEPEST);
        within("max-filter-work", filterWork, Integer.MAX_VALUE);
    }

    public Limits(int eventBytes, int eventDepth, int filterBytes, int filterDepth) {
        this(eventBytes, eventDepth, filterBytes, filterDepth, USUAL_WORK);
    }

    public Limits withEventBytes(int value) {
        return new Limits(value, eventDepth, filterBytes, filterDepth, filterWork);
    }

    public Limits withEventDepth(int value) {
        return new Limits(eventBytes, value, filterBytes, filterDepth, filterWork);
    }

    public Limits withFilterBytes(int value) {
        return new Limits(eventBytes, eventDepth, value, filterDepth, filterWork);
    }

    public Limits withFilterDepth(int value) {
        return new Limits(eventBytes, eventDepth, filterBytes, value, filterWork);
    }

    public Limits withFilterWork(int value) {
        return new Limits(eventBytes, eventDepth, filterBytes, filterDepth, value);
    }

    public RefusedException eventTooLarge() {
        return new RefusedException(Code.TOO_LARGE, "the event is larger than max-event-bytes, which is " + eventBytes);
    }

    public RefusedException eventTooDeep(int line) {
        return new RefusedException(
                Problem.of(Code.TOO_DEEP, "the event nests deeper than max-event-depth, which is " + eventDepth)
                        .at(line));
    }

    public RefusedException filterTooLarge() {
        return new RefusedException(
                Code.TOO_LARGE, "the filter is larger than max-filter-bytes, which is " + filterBytes);
    }

    public RefusedException filterTooDeep() {
        return new RefusedException(
                Code.TOO_DEEP, "the filter nests deeper than max-filter-depth, which is " + filterDepth);
    }

    private static void within(String name, int value, int most) {
        if (value < 1 || value > most) {
            throw new IllegalArgumentException(name + " is " + value + ", but must be from 1 to " + most);
        }
    }
}
