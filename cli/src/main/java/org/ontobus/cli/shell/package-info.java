/** What commands have in common: the standard streams, signals, exit statuses, and the values of options. */
@NullMarked
package org.ontobus.cli.shell;

import org.jspecify.annotations.NullMarked;
