/** What operators ask of a running rule: its incidents and its silences. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.aggregation.operating;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
