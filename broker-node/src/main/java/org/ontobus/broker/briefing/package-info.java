/** What a node tells gateways: which events its grid wants, and by which schemas. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.briefing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
