@echo off
rem Runs Ontobus on the Java of JAVA_HOME, or else of the PATH. JAVA_OPTS adds options for the JVM.
rem NOT RUN: this script has not been tried on Windows.
setlocal disabledelayedexpansion

set "ONTOBUS_JAVA=java.exe"
if defined JAVA_HOME set "ONTOBUS_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME if exist "%ONTOBUS_JAVA%" goto run
if not defined JAVA_HOME where /q java.exe && goto run
>&2 echo ontobus: needs Java 17 or later, and there is no "%ONTOBUS_JAVA%"; install it, or set JAVA_HOME
exit /b 1

:run
rem From Java 24 on, Netty's use of native code and of Unsafe is warned of at each start. Java 17 ignores the last.
set "ONTOBUS_QUIET=-XX:+IgnoreUnrecognizedVMOptions --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"
rem The JVM refuses to start with two collectors.
set "ONTOBUS_GC=-XX:+UseParallelGC"
set | findstr /r /c:"^J[A-Z_]*OPT[A-Z]*=.*+Use[A-Za-z1]*GC" >nul && set "ONTOBUS_GC="

"%ONTOBUS_JAVA%" %ONTOBUS_QUIET% %ONTOBUS_GC% %JAVA_OPTS% -jar "%~dp0..\ontobus.jar" %*
exit /b %ERRORLEVEL%
