@echo off
where py >nul 2>nul
if errorlevel 1 (python "%~dp0run.py" %*) else (py -3 "%~dp0run.py" %*)
if errorlevel 1 (
  pause
  exit /b 1
)
