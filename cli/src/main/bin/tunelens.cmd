@echo off
rem Runs tunelens. JAVA_HOME chooses the JDK, and JAVA_OPTS is passed on to it.
setlocal
set "TUNELENS_JAVA=java"
if defined JAVA_HOME set "TUNELENS_JAVA=%JAVA_HOME:"=%\bin\java"
"%TUNELENS_JAVA%" -XX:MaxNewSize=96m %JAVA_OPTS% -jar "%~dp0..\lib\tunelens.jar" %*
exit /b %ERRORLEVEL%
