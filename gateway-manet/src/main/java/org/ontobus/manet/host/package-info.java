/** What the protocol is handed by whatever runs it: time, chance, a radio and storage. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.host;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
