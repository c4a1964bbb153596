/** The commands that check, test, replay and deploy rules. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.rules;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
