/set mode tunelens -quiet
/set prompt tunelens "tunelens> " "      ..> "
/set truncation tunelens 100000
/set format tunelens display ""
/set format tunelens display "{value}%n" expression,varvalue-added,modified,replaced-primary-ok
/set format tunelens display "{pre}{name} cannot be used until{unresolved} is declared{post}" unresolved1,unresolved2-primary
