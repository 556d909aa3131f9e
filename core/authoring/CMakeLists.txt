find_path(STB_INCLUDE_DIR stb_rect_pack.h PATH_SUFFIXES stb REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(ZLIB REQUIRED)
find_path(WEBP_INCLUDE_DIR webp/encode.h REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)
find_path(SNDFILE_INCLUDE_DIR sndfile.h REQUIRED)
find_library(SNDFILE_LIBRARY sndfile REQUIRED)

add_library(fliptween_authoring STATIC)
fliptween_target(fliptween_authoring actions document edit export files import playground render slice sound)
set_target_properties(fliptween_authoring PROPERTIES AUTOMOC ON)
target_include_directories(fliptween_authoring PUBLIC ${PROJECT_SOURCE_DIR}/core)
target_include_directories(fliptween_authoring SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${WEBP_INCLUDE_DIR} ${SNDFILE_INCLUDE_DIR})
target_link_libraries(fliptween_authoring PUBLIC Fliptween::Runtime Qt6::Gui
    PRIVATE GIF::GIF ZLIB::ZLIB ${WEBP_LIBRARY} ${SNDFILE_LIBRARY})
target_precompile_headers(fliptween_authoring PRIVATE <QCoreApplication> <QDir> <QImage> <QPainter>)

file(GLOB_RECURSE player CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/player/*
    ${PROJECT_SOURCE_DIR}/resources/godot/addons/* ${PROJECT_SOURCE_DIR}/resources/godot-scene/*)
qt_add_resources(fliptween_authoring player PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${player})
