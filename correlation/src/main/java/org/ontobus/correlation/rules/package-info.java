/** What a rule is, in whichever language it was written, and what passes in and out of it. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.rules;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
