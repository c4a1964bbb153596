/** The commands that check, test, replay and deploy rules. */
@NullMarked
package org.ontobus.cli.rules;

import org.jspecify.annotations.NullMarked;
