/** Sends the commands' log to standard error. */
@NullMarked
package org.ontobus.cli.logging;

import org.jspecify.annotations.NullMarked;
