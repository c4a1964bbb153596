package org.ontobus.ontology.constraints;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Which children must be present, whatever their order. Children go by their index in {@link Content#children()}. */
public sealed interface Requirement {
    Requirement NONE = new All(List.of(), 0);

    /** Names what is missing to {@code missing}, as the indexes of children of which one would do. */
    void check(int[] counts, Consumer<List<Integer>> missing);

    boolean isTouched(int[] counts);

    /** The children of which one would begin to meet this. */
    List<Integer> openers();

    /** The child, at least {@code min} times. One that is {@code shared} with other places is no sign of this one. */
    record Child(int index, int min, boolean shared) implements Requirement {
        public Child(int index, int min) {
            this(index, min, false);
        }

        @Override
        public void check(int[] counts, Consumer<List<Integer>> missing) {
            if (counts[index] < min) {
                missing.accept(openers());
            }
        }

        @Override
        public boolean isTouched(int[] counts) {
            return !shared && counts[index] > 0;
        }

        @Override
        public List<Integer> openers() {
            return List.of(index);
        }
    }

    /** Every part; if {@code min} is 0, only once one of them is there. */
    record All(List<Requirement> parts, int min) implements Requirement {
        @Override
        public void check(int[] counts, Consumer<List<Integer>> missing) {
            if (min > 0 || isTouched(counts)) {
                for (Requirement part : parts) {
                    part.check(counts, missing);
                }
            }
        }

        @Override
        public boolean isTouched(int[] counts) {
            return parts.stream().anyMatch(part -> part.isTouched(counts));
        }

        @Override
        public List<Integer> openers() {
            return parts.isEmpty() ? List.of() : parts.get(0).openers();
        }
    }

    /** One of the branches; if {@code min} is 0, only once one of them is begun. */
    record OneOf(List<Requirement> branches, int min) implements Requirement {
        @Override
        public void check(int[] counts, Consumer<List<Integer>> missing) {
            List<Requirement> begun =
                    branches.stream().filter(branch -> branch.isTouched(counts)).toList();
            if (begun.isEmpty()) {
                if (min > 0 && !branches.isEmpty() && branches.stream().noneMatch(branch -> isMet(branch, counts))) {
                    missing.accept(openers());
                }
            } else if (begun.stream().noneMatch(branch -> isMet(branch, counts))) {
                begun.get(0).check(counts, missing);
            }
        }

        @Override
        public boolean isTouched(int[] counts) {
            return branches.stream().anyMatch(branch -> branch.isTouched(counts));
        }

        @Override
        public List<Integer> openers() {
            return branches.stream()
                    .flatMap(branch -> branch.openers().stream())
                    .distinct()
                    .toList();
        }

        private static boolean isMet(Requirement branch, int[] counts) {
            List<List<Integer>> missing = new ArrayList<>();
            branch.check(counts, missing::add);
            return missing.isEmpty();
        }
    }
}
