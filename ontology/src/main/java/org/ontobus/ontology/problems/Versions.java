package org.ontobus.ontology.problems;

import org.jetbrains.annotations.ApiStatus;

/** The one way in which a stored or sent format of an unknown version is refused. Whoever meets that must leave the data as it is. */
@ApiStatus.Internal
public final class Versions {
    private Versions() {}

    /** {@code what} names the data, as the subject of a sentence in the singular. */
    public static void require(String what, long found, int known) {
        if (found > known) {
            throw new RefusedException(later(what, "format " + found, "format " + known));
        } else if (found != known) {
            throw new RefusedException(Problem.of(Code.UNSUPPORTED, what + " is in no known format")
                    .withFound("format " + found)
                    .withAllowed("format " + known));
        }
    }

    /** For a format that is named by a text. */
    public static Problem later(String what, String found, String known) {
        return Problem.of(Code.LATER_RELEASE, what + " is from a later release")
                .withFound(found)
                .withAllowed(known);
    }

    /** Whether this says that data is sound, but too new. It must then not be dropped as damaged. */
    public static boolean isLater(Throwable failure) {
        return failure instanceof RefusedException refusal && refusal.code() == Code.LATER_RELEASE;
    }
}
