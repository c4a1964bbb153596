/** Tells gateways what the grid wants, and hears what they report. */
@NullMarked
package org.ontobus.broker.artemis.briefing;

import org.jspecify.annotations.NullMarked;
