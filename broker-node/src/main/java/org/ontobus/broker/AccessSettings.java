package org.ontobus.broker;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Who may come to a node. */
final class AccessSettings {
    @Nullable
    Path users;

    @Nullable
    Path jaas;

    boolean insecure;
}
