package org.ontobus.manet.coding.values;

/** One way to code the texts of some kind. It serves one envelope, and may remember its earlier texts. */
interface Spelling {
    /** Whether it would give the text back exactly, and more cheaply than as letters. */
    boolean fits(String text, Habits habits);

    /** When reading, {@code text} is empty. */
    String code(String text, Habits habits);
}
