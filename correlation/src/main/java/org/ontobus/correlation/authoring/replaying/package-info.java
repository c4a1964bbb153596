/** Runs rules on files of events and on recordings. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.authoring.replaying;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
