/** Tells gateways what the grid wants, and hears what they report. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.briefing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
