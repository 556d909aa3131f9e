find_package(SDL2 2.0.18 REQUIRED)

add_library(fliptween_widgets STATIC)
fliptween_target(fliptween_widgets common curves inspector keys playground preview recipes rig scene slicer states
    timeline workspace)
set_target_properties(fliptween_widgets PROPERTIES AUTOMOC ON)
target_include_directories(fliptween_widgets PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(fliptween_widgets PUBLIC fliptween_authoring Qt6::Widgets PRIVATE $<TARGET_NAME_IF_EXISTS:Qt6::Svg> SDL2::SDL2)
target_precompile_headers(fliptween_widgets PRIVATE
    <QAction> <QBoxLayout> <QComboBox> <QLabel> <QLineEdit> <QListWidget> <QMenu> <QMouseEvent> <QPainter> <QPainterPath>
    <QTimer> <QToolButton> <QUndoStack> <bitset> <filesystem> <set> <span>)
if(NOT MSVC)
    # Mostly the building of layouts, which gains nothing from more and compiles a third faster.
    target_compile_options(fliptween_widgets PRIVATE $<$<CONFIG:Release>:-O1>)
endif()

set(resources examples/* icons/* theme.qss)
list(TRANSFORM resources PREPEND ${PROJECT_SOURCE_DIR}/resources/)
file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${resources})
fliptween_draw_svgs(resources BASE ${PROJECT_SOURCE_DIR}/resources ZOOM 4) # For screens of any density.
qt_add_resources(fliptween_widgets resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
